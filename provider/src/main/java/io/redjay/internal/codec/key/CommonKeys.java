package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.Limits;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The commonest keys, written straight after their prefix. The bytes are those of the general route. */
public final class CommonKeys {
    private static final int TAG_LENGTH = 3;

    private CommonKeys() {}

    /** Returns null if the string needs escaping or is not ASCII. */
    public static byte @Nullable [] string(byte[] prefix, String key) {
        if (key.length() > Limits.MAX_KEY_BYTES || (!key.isEmpty() && key.charAt(0) == KeyText.MARK)) {
            return null;
        }
        byte[] bytes = Arrays.copyOf(prefix, prefix.length + key.length());
        for (int i = 0; i < key.length(); i++) {
            char c = key.charAt(i);
            if (!KeyText.isPlain(c)) {
                return null;
            }
            bytes[prefix.length + i] = (byte) c;
        }
        return bytes;
    }

    /** Returns null if the number is negative. */
    public static byte @Nullable [] number(byte[] prefix, char tag, long key) {
        if (key < 0) {
            return null;
        }
        int digits = 1;
        for (long bound = 10; digits < 19 && key >= bound; bound *= 10) {
            digits++;
        }
        byte[] bytes = start(prefix, tag, digits);
        long rest = key;
        for (int i = 1; i <= digits; i++) {
            bytes[bytes.length - i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return bytes;
    }

    public static byte[] uuid(byte[] prefix, UUID key) {
        String text = key.toString();
        byte[] bytes = start(prefix, 'u', text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[prefix.length + TAG_LENGTH + i] = (byte) text.charAt(i);
        }
        return bytes;
    }

    private static byte[] start(byte[] prefix, char tag, int length) {
        byte[] bytes = Arrays.copyOf(prefix, prefix.length + TAG_LENGTH + length);
        bytes[prefix.length] = KeyText.MARK;
        bytes[prefix.length + 1] = (byte) tag;
        bytes[prefix.length + 2] = ':';
        return bytes;
    }
}
