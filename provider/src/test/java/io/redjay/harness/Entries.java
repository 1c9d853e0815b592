package io.redjay.harness;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import javax.cache.Cache;

/** Test data. */
public final class Entries {
    private Entries() {}

    /** {@code k0 = value0} and so on. */
    public static Map<String, String> numbered(int count, String value) {
        Map<String, String> entries = new HashMap<>();
        for (int i = 0; i < count; i++) {
            entries.put("k" + i, value + i);
        }
        return entries;
    }

    /** Bytes that do not compress. */
    public static byte[] noise(int length, long seed) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Fails on a key that comes twice. */
    public static <K, V> Map<K, V> iterate(Cache<K, V> cache) {
        Map<K, V> entries = new HashMap<>();
        for (Cache.Entry<K, V> entry : cache) {
            if (entries.put(entry.getKey(), entry.getValue()) != null) {
                throw new AssertionError(entry.getKey() + " came twice");
            }
        }
        return entries;
    }
}
