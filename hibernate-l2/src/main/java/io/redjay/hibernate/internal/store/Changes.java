package io.redjay.hibernate.internal.store;

import static java.util.Objects.requireNonNull;

import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiPredicate;
import org.hibernate.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** What one transaction changes, by bucket: locked in one batch before its commit, and recorded in one after it. */
public final class Changes {
    /** Beyond this, the whole bucket is changed: memory and batches stay bounded however large the transaction. */
    private static final int MOST_ENTRIES_PER_BUCKET = 256;

    /** Shared by all locks that are left to run out, so that they do not pile up. */
    private static final String UNRELEASED = "open";

    private static final String IF_NOT_LOCKED = "other JVMs would go on reading the old data";

    private static final class Change {
        /** Empty once the whole bucket is meant. */
        final Map<RedisKey, Item> items = new HashMap<>();

        boolean whole;
        boolean needsLock = true;
        boolean locked;
    }

    private final Store store;
    private final String token =
            Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    private final Map<Bucket, Change> changes = new HashMap<>();
    private boolean triedToLock;
    private boolean vetoedCommit;

    Changes(Store store) {
        this.store = store;
    }

    void add(Bucket bucket) {
        Change change = changes.computeIfAbsent(bucket, _ -> new Change());
        change.needsLock |= !change.whole;
        change.whole = true;
        change.items.clear();
    }

    void add(Address address) {
        Change change = changes.computeIfAbsent(address.bucket(), _ -> new Change());
        if (change.items.size() == MOST_ENTRIES_PER_BUCKET) {
            add(address.bucket());
        } else if (!change.whole) {
            change.needsLock |= change.items.put(address.key(), new Item(address, null)) == null;
        }
    }

    boolean covers(Bucket bucket) {
        return changes.containsKey(bucket);
    }

    boolean covers(Address address) {
        Change change = changes.get(address.bucket());
        return change != null && (change.whole || change.items.containsKey(address.key()));
    }

    /** Says what a changed entry is to hold afterwards. Returns false if it is not listed by itself. */
    boolean set(Item item) {
        Change change = changes.get(item.address().bucket());
        return change != null && change.items.replace(item.address().key(), item) != null;
    }

    /** Locks what is not locked yet. Throws if the commit must not go ahead. */
    void lock() {
        triedToLock = true;
        List<BucketRequest> requests =
                requests(token, true, (bucket, change) -> change.needsLock && bucket.policy.locks());
        for (BucketRequest request : requests) {
            Change change = requireNonNull(changes.get(request.bucket));
            change.needsLock = false;
            change.locked = request.succeeded();
        }
        CacheException failure = firstFailure(requests, IF_NOT_LOCKED);
        if (failure != null) {
            vetoedCommit = true;
            throw failure;
        }
    }

    /** For a write whose commit Hibernate will not see: the locks stay until they run out. */
    void lockForGood() {
        sendOrThrow(UNRELEASED, true, IF_NOT_LOCKED);
    }

    void evict() {
        sendOrThrow(token, false, "other JVMs may read the old data until it is back");
    }

    private void sendOrThrow(String owner, boolean lock, String consequence) {
        List<BucketRequest> requests = requests(owner, lock, (bucket, change) -> true);
        noteArrears(requests);
        CacheException failure = firstFailure(requests, consequence);
        if (failure != null) {
            throw failure;
        }
    }

    /** Never throws, since the database has decided. */
    void finish(boolean committed) {
        if (committed || triedToLock) {
            // A commit that failed on its way may yet take effect, so its locks are left to run out.
            boolean decided = committed || vetoedCommit;
            noteArrears(requests(token, false, (bucket, change) -> decided || !change.locked));
        } else {
            // Nothing has changed, but a stale entry may be why. Each retry would fail on its version again.
            requests(token, false, (bucket, change) -> !bucket.isTable());
        }
    }

    private List<BucketRequest> requests(String owner, boolean lock, BiPredicate<Bucket, Change> chosen) {
        List<BucketRequest> requests = new ArrayList<>();
        changes.forEach((bucket, change) -> {
            if (chosen.test(bucket, change)) {
                Duration life = lock ? bucket.policy.settings().lockTimeout() : Duration.ZERO;
                requests.add(store.scripts.change(bucket, owner, life, change.items.values(), done -> {}));
            }
        });
        store.scripts.execute(requests);
        requests.forEach(this::dropCopies);
        return requests;
    }

    /** The pushes may come after this JVM's next read. */
    private void dropCopies(BucketRequest request) {
        Change change = requireNonNull(changes.get(request.bucket));
        change.items.keySet().forEach(key -> store.near.written(key, null));
        if (change.whole) {
            store.near.written(request.bucket.key, null);
        }
    }

    private void noteArrears(List<BucketRequest> requests) {
        requests.stream().filter(request -> !request.succeeded()).forEach(failed -> store.arrears.add(failed.bucket));
    }

    private static @Nullable CacheException firstFailure(List<BucketRequest> requests, String consequence) {
        for (BucketRequest request : requests) {
            javax.cache.CacheException cause = Failures.of(request);
            CacheException failure =
                    cause == null ? null : Failures.ofChange(cause, request.bucket.policy, consequence);
            if (failure != null) {
                return failure;
            }
        }
        return null;
    }
}
