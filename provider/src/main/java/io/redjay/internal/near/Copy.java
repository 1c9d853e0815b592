package io.redjay.internal.near;

import io.redjay.internal.codec.Copier;
import io.redjay.internal.codec.Retained;
import io.redjay.internal.store.RedisKey;
import org.jspecify.annotations.Nullable;

/** What is kept nearby of one entry: its value, or the fact that it has none. Laid out flat for the hit path. */
public final class Copy {
    /** This object, its RedisKey, and its nodes in Caffeine and in two hash tables, with compressed pointers. */
    private static final int OVERHEAD_BYTES = 280;

    final Region region;
    final Object key;
    final RedisKey redisKey;
    final long weight;

    private final @Nullable Object value;
    private final @Nullable Copier copier;
    final Lease lease;
    private final int generation;
    private final short slot;
    private final long expiresAt;
    final boolean unasked;

    // Hints, changed without a lock.
    private boolean expiryIsFinal;
    byte reportedHits;

    Copy(Region region, Retained key, @Nullable Retained value, Fill fill, Lease lease) {
        this.region = region;
        this.key = key.value();
        this.redisKey = fill.key;
        this.weight =
                OVERHEAD_BYTES + redisKey.bytes().length + key.heapBytes() + (value == null ? 0 : value.heapBytes());
        this.value = value == null ? null : value.value();
        this.copier = value == null ? null : value.copier();
        this.lease = lease;
        this.generation = fill.generation;
        this.slot = (short) fill.slot;
        this.expiresAt = fill.expiresAt();
        this.unasked = fill.unasked;
    }

    boolean isServable(long now) {
        return now - expiresAt < 0 && lease.covers(slot, generation, now);
    }

    /** Whether Redis is known to have held this still at {@code time}, or later. See {@link NearCache#catchUp}. */
    public boolean wasCurrentAt(long time) {
        // In this order: what has caught up has also removed the copies that it found replaced.
        return lease.hasCaughtUp(time) && region.mirrors(this) && isServable(time);
    }

    public boolean isPresent() {
        return value != null;
    }

    /** An instance through which the caller cannot change what others see, or null for an absent entry. */
    public @Nullable Object value() {
        return copier == null || value == null ? value : copier.copy(value);
    }

    public RedisKey redisKey() {
        return redisKey;
    }

    /** On the scale of {@link System#nanoTime}; no later than the entry expires in Redis. */
    public long expiresAt() {
        return expiresAt;
    }

    public void markExpiryAsFinal() {
        expiryIsFinal = true;
    }

    /** Whether Redis has said that no read can lengthen this entry's life. */
    public boolean expiryIsFinal() {
        return expiryIsFinal;
    }
}
