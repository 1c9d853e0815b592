package io.redjay.internal.engine;

import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.KeyScan;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the entries that a scan of one primary finds, in batches. They may come twice. A failed call can be repeated. */
final class EntryScan {
    private static final int KEYS_AHEAD = 2000;

    private final KeyScan scan;
    private final Tiers tiers;
    private final List<RedisKey> unread = new ArrayList<>();
    private final Queue<Reading> requested = new ArrayDeque<>();
    private Pending scanning = Pending.DONE;

    EntryScan(KeyScan scan, Tiers tiers) {
        this.scan = scan;
        this.tiers = tiers;
    }

    boolean hasMoreToRequest() {
        return !scan.isDone() || !unread.isEmpty();
    }

    int batchesUnderWay() {
        return requested.size();
    }

    /**
     * Sends the reads of the next entries, which may be none. A batch that is to be kept nearby must be collected.
     *
     * @param targetOf gives null for a key to pass over
     */
    void request(long most, Function<RedisKey, @Nullable Target> targetOf, boolean keep) {
        Pending step = scanning;
        scanning = Pending.DONE;
        awaitOrRepeat(step, () -> scan.next(unread));
        List<RedisKey> wanted = unread.subList(0, (int) Math.min(most, Math.min(unread.size(), tiers.readAhead())));
        List<Target> targets = new ArrayList<>(wanted.size());
        for (RedisKey id : wanted) {
            Target target = targetOf.apply(id);
            if (target != null) {
                targets.add(target);
            }
        }
        // Ahead of the reads, so that the next ones can be sent while the server is at these.
        if (unread.size() < KEYS_AHEAD) {
            scanning = scan.next(unread);
        }
        requested.add(new Reading(targets, keep));
        wanted.clear();
    }

    /** Shows {@code found} the entries of the oldest batch. */
    void collect(Consumer<Seen> found) {
        List<Seen> read = requested.element().await();
        requested.remove();
        for (Seen seen : read) {
            if (seen.isPresent()) {
                found.accept(seen);
            }
        }
    }

    /** The outage that failed what was sent ahead may be long over. */
    private static void awaitOrRepeat(Pending sentAhead, Supplier<Pending> again) {
        try {
            sentAhead.await();
        } catch (UnavailableException _) {
            again.get().await();
        }
    }

    private final class Reading {
        private final List<Target> targets;
        private final boolean keep;
        private final List<Seen> read;
        private @Nullable Pending sentAhead;

        Reading(List<Target> targets, boolean keep) {
            this.targets = targets;
            this.keep = keep;
            this.read = new ArrayList<>(targets.size());
            this.sentAhead = send();
        }

        List<Seen> await() {
            Pending early = sentAhead;
            sentAhead = null;
            if (early == null) {
                send().await();
            } else {
                awaitOrRepeat(early, this::send);
            }
            return read;
        }

        private Pending send() {
            read.clear();
            return tiers.sweep(targets, keep, read);
        }
    }
}
