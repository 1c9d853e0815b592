package io.redjay.spi;

/**
 * Turns a cache's keys into bytes and back, in place of the built-in encoding.
 *
 * <p>Equal keys must give equal bytes in every JVM, and unequal keys never may. Redjay escapes the braces in
 * the result, so any bytes will do. Many threads call one instance at once.
 *
 * @param <K> the type of the keys
 */
public interface KeyEncoder<K> {
    /** Returns the bytes that identify {@code key}. An exception fails the cache operation. */
    byte[] encode(K key);

    /**
     * Returns a new key, equal to the one that gave {@code bytes}. An exception marks the Redis key as somebody
     * else's, and iteration skips it.
     */
    K decode(byte[] bytes);
}
