package io.redjay.hibernate.internal.store;

import io.redjay.internal.codec.Retained;
import io.redjay.internal.near.Copy;
import io.redjay.internal.near.Fill;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.near.Region;
import io.redjay.internal.redis.UnavailableException;
import org.jspecify.annotations.Nullable;

/** For each bucket, the moment after which data must have been read to be current. Kept nearby, and tracked. */
final class Floors implements AutoCloseable {
    private static final long STAMP_BYTES = 32;

    private final NearCache near;
    private final Scripts scripts;
    private final Region copies;

    Floors(NearCache near, Scripts scripts) {
        this.near = near;
        this.scripts = scripts;
        this.copies = near.region(0);
    }

    /** What is known nearby, which may be up to {@code max-staleness} old. */
    @Nullable
    Stamp lastKnown(Bucket bucket, long now) {
        return floorIn(copy(bucket, now));
    }

    /** The floor as the transaction may rely on it, after a fence if it needs one; or null if Redis must be asked. */
    @Nullable
    Stamp nearby(Bucket bucket, Transaction transaction, long now) {
        Copy copy = copy(bucket, now);
        if (copy == null) {
            return null;
        }
        if (!bucket.policy.fences()) {
            transaction.readsUnfenced(bucket.policy);
            return floorIn(copy);
        }
        boolean everywhere = transaction.readsFenced(bucket);
        if (!copy.wasCurrentAt(transaction.began())) {
            near.catchUp(bucket.key, transaction.began(), everywhere);
            copy = copy(bucket, System.nanoTime());
        }
        return copy != null && copy.wasCurrentAt(transaction.began()) ? floorIn(copy) : null;
    }

    private @Nullable Copy copy(Bucket bucket, long now) {
        // In this order: the copy is dropped before the arrears end.
        return bucket.isInArrears() ? null : copies.hit(bucket, now);
    }

    private static @Nullable Stamp floorIn(@Nullable Copy copy) {
        return copy == null ? null : (Stamp) copy.value();
    }

    Reading read(Bucket bucket) {
        return new Reading(bucket);
    }

    /** One question to Redis. The caller sends its request. */
    final class Reading implements AutoCloseable {
        final BucketRequest request;
        private final Bucket bucket;
        private final @Nullable Fill fill;

        private Reading(Bucket bucket) {
            this.bucket = bucket;
            this.fill = scripts.keepsNearby(bucket.policy) ? near.beginFill(bucket.key) : null;
            this.request = scripts.read(bucket, fill);
            if (bucket.isInArrears()) {
                request.withhold(new UnavailableException("Redis has missed a change, and not caught up yet", null));
            }
        }

        /** Null if Redis is down, and that is a miss. */
        @Nullable
        Stamp floor() {
            try {
                return request.floor();
            } catch (javax.cache.CacheException e) {
                Failures.ofRead(e, bucket.policy);
                return null;
            }
        }

        /** Keeps the answer nearby. */
        @Override
        public void close() {
            if (fill != null) {
                byte[] text = fill.stored();
                if (text != null && request.succeeded() && fill.isValid()) {
                    copies.keep(
                            fill, new Retained(bucket, null, 0), new Retained(Stamp.floorOf(text), null, STAMP_BYTES));
                }
                fill.close();
            }
        }
    }

    @Override
    public void close() {
        copies.close();
    }
}
