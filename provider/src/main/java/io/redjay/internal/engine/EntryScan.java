package io.redjay.internal.engine;

import io.redjay.internal.store.KeyScan;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the entries that a scan of one primary finds. They may come twice. */
final class EntryScan {
    private static final int KEYS_AHEAD = 2000;

    private final KeyScan scan;
    private final Tiers tiers;
    private final List<RedisKey> unread = new ArrayList<>();
    private Pending scanning = Pending.DONE;

    EntryScan(KeyScan scan, Tiers tiers) {
        this.scan = scan;
        this.tiers = tiers;
    }

    boolean isDone() {
        return scan.isDone() && unread.isEmpty();
    }

    /** Whether the server has found its last key. */
    boolean isEnding() {
        return scan.isDone();
    }

    /** Has the server look for the next keys, unless it is doing so or enough are known. */
    void lookAhead() {
        if (scanning == Pending.DONE && unread.size() < KEYS_AHEAD) {
            scanning = scan.next(unread);
        }
    }

    /**
     * Shows {@code found} the next entries, which may be none. The server looks for the next keys while the last ones are
     * decoded and used. A call that failed can be repeated.
     *
     * @param targetOf gives null for a key to pass over
     */
    void next(long most, Function<RedisKey, @Nullable Target> targetOf, boolean keep, Consumer<Seen> found) {
        Pending step = scanning;
        scanning = Pending.DONE;
        step.await();
        List<RedisKey> wanted = unread.subList(0, (int) Math.min(most, Math.min(unread.size(), tiers.readAhead())));
        List<Target> targets = new ArrayList<>(wanted.size());
        for (RedisKey id : wanted) {
            Target target = targetOf.apply(id);
            if (target != null) {
                targets.add(target);
            }
        }
        List<Seen> read = new ArrayList<>(targets.size());
        Pending reading = tiers.sweep(targets, keep, read);
        lookAhead();
        reading.await();
        wanted.clear();
        for (Seen seen : read) {
            if (seen.isPresent()) {
                found.accept(seen);
            }
        }
    }
}
