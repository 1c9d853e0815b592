package io.redjay.hibernate.internal.store;

import io.redjay.internal.store.RedisKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction has read from the database, held back until it commits: it may have written through JDBC, a
 * trigger or another session, and nobody else may see that before.
 */
final class Fills {
    private static final long MOST_BYTES = 32 << 20;
    private static final long BYTES_PER_ITEM = 150;
    private static final Runs REQUESTS = new Runs(100, 1 << 20);

    private record Unsent(Item item, boolean replaces, long evictions) {}

    private record Batch(Bucket bucket, boolean replaces) {}

    private final Store store;
    private final Map<RedisKey, Unsent> unsent = new LinkedHashMap<>();
    private long bytes;

    Fills(Store store) {
        this.store = store;
    }

    boolean isFull() {
        return bytes > MOST_BYTES;
    }

    void add(Item item, boolean replaces) {
        Unsent old = unsent.put(item.address().key(), new Unsent(item, replaces, store.evictions.get()));
        bytes += item.size() + (old == null ? BYTES_PER_ITEM : -old.item().size());
    }

    byte @Nullable [] get(Address address) {
        Unsent fill = unsent.get(address.key());
        return fill == null || fill.evictions() != store.evictions.get()
                ? null
                : fill.item().bytes();
    }

    /** Waits only when Redis is not keeping up. A fill that fails is a miss for somebody else. */
    void send(@Nullable Changes except) {
        Map<Batch, List<Item>> batches = new HashMap<>();
        for (Unsent fill : unsent.values()) {
            Address address = fill.item().address();
            if ((except == null || !except.covers(address)) && !address.bucket().isInArrears()) {
                batches.computeIfAbsent(new Batch(address.bucket(), fill.replaces()), _ -> new ArrayList<>())
                        .add(fill.item());
                if (fill.replaces()) {
                    store.near.written(address.key(), null);
                }
            }
        }
        List<BucketRequest> requests = new ArrayList<>();
        batches.forEach(
                (batch, items) -> REQUESTS.forEach(items, Item::size, run -> requests.add(request(batch, run))));
        if (store.filling.get() > Scripts.STEPS.mostBytes()) {
            store.scripts.execute(requests);
        } else {
            requests.forEach(store.router::submit);
        }
    }

    private BucketRequest request(Batch batch, List<Item> items) {
        BucketRequest request = store.scripts.fill(
                batch.bucket(), items, batch.replaces(), done -> store.filling.addAndGet(-done.bytes));
        store.filling.addAndGet(request.bytes);
        return request;
    }
}
