package io.redjay;

import org.jspecify.annotations.Nullable;

/**
 * The outcome of a read, and after a miss the right to store the key's value without undoing anyone's write.
 *
 * <pre>{@code
 * try (Lookup<Order> lookup = orders.lookup(id)) {
 *     Order order = lookup.value();
 *     if (order == null) {
 *         order = database.find(id);
 *         lookup.fill(order);
 *     }
 *     return order;
 * }
 * }</pre>
 *
 * <p>Any thread may use it. If it came from {@link AsyncCache#lookup}, none of its methods blocks.
 *
 * @param <V> the type of the value
 */
public interface Lookup<V> extends AutoCloseable {
    /** Returns the value that was found, or null after a miss. */
    @Nullable
    V value();

    /**
     * Stores the value, unless the key has been written, removed or cleared since the lookup. It is skipped silently in an
     * outage, after a hit, and after {@code fill} or {@code close}. It may be skipped when it comes more than ten minutes
     * after the lookup (or {@code load-timeout}, if that is longer), or when another caller that missed the key has
     * given up. Like a load, it goes to no cache writer.
     *
     * @throws javax.cache.CacheException if the value cannot be encoded, or Redis refuses it for good
     */
    void fill(V value);

    /** Removes what a miss has left in Redis, unless it was filled. One that is never closed holds up nobody. */
    @Override
    void close();
}
