package io.redjay.internal.engine;

import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.FutureWait;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Keeps a cache's asynchronous writes to one key in the order of their calls. They may take different connections, and a
 * put that overtook the removal after it would bring back an old value.
 */
final class Turns {
    private final Map<RedisKey, CompletableFuture<Boolean>> latest = new HashMap<>();

    /** Begins {@code commit} once the earlier writes to these keys have ended. */
    Pending take(List<? extends Encoded> writes, Supplier<Pending> commit) {
        CompletableFuture<Boolean> own = new CompletableFuture<>();
        return Pending.each(join(writes, own), FutureWait::forPredecessor)
                .thenBegin(commit)
                .always(() -> {
                    leave(writes, own);
                    own.complete(true);
                });
    }

    /** All keys at once, so that two bulk calls cannot wait for each other. */
    @SuppressWarnings("ReferenceEquality") // this very call's turn
    private synchronized List<CompletableFuture<?>> join(
            List<? extends Encoded> writes, CompletableFuture<Boolean> own) {
        List<CompletableFuture<?>> earlier = new ArrayList<>(0);
        for (Encoded write : writes) {
            CompletableFuture<Boolean> last = latest.put(write.id(), own);
            if (last != null && last != own) {
                earlier.add(last);
            }
        }
        return earlier;
    }

    private synchronized void leave(List<? extends Encoded> writes, CompletableFuture<Boolean> own) {
        writes.forEach(write -> latest.remove(write.id(), own));
    }
}
