package io.redjay.spi;

/**
 * Turns a cache's values into bytes and back, in place of the built-in encoding.
 *
 * <p>Redjay adds its format header, compression and size limit. Detecting another version of a class, and
 * distrusting the bytes, is up to the codec. Many threads call one instance at once.
 *
 * @param <V> the type of the values
 */
public interface ValueCodec<V> {
    /** Returns the bytes to store for {@code value}. An exception fails the write. */
    byte[] encode(V value);

    /** Returns a value that shares no mutable state with any other. An exception makes the read a counted miss. */
    V decode(byte[] bytes);
}
