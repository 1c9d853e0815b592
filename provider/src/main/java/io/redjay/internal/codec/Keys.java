package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One cache's keys as bytes. Thread-safe. */
public final class Keys {
    private final Values values;

    public Keys(CodecOptions options) {
        this.values = new Values(options);
    }

    /** Returns {@code prefix} followed by the key's bytes, which hold no brace. */
    public byte[] encode(byte[] prefix, Object key) {
        byte[] body = HexFormat.of().formatHex(values.encode(key)).getBytes(US_ASCII);
        byte[] bytes = Arrays.copyOf(prefix, prefix.length + body.length);
        System.arraycopy(body, 0, bytes, prefix.length, body.length);
        return bytes;
    }

    /** Returns the key that starts at {@code offset}, or null if it is foreign or unreadable. */
    public @Nullable Object decode(byte[] bytes, int offset) {
        try {
            return values.decode(HexFormat.of().parseHex(new String(bytes, offset, bytes.length - offset, US_ASCII)));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Returns an equal key that no caller can mutate. */
    public Retained retain(Object key) {
        byte[] bytes = values.encode(key);
        return new Retained(Objects.requireNonNull(values.decode(bytes)), null, 40 + bytes.length);
    }
}
