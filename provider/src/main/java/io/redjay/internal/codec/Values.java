package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** One cache's values as bytes. Thread-safe. */
public final class Values {
    private static final byte VERSION = 1;

    private final CodecOptions options;
    private final LongAdder unreadable = new LongAdder();

    public Values(CodecOptions options) {
        this.options = options;
    }

    /** Returns the bytes to store: never empty, never starting with zero. */
    public byte[] encode(Object value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(VERSION);
        if (value instanceof String text) {
            out.write('s');
            out.writeBytes(text.getBytes(UTF_8));
        } else if (value instanceof byte[] bytes) {
            out.write('b');
            out.writeBytes(bytes);
        } else {
            out.write('j');
            try (ObjectOutputStream objects = new ObjectOutputStream(out)) {
                objects.writeObject(value);
            } catch (IOException e) {
                throw new CacheException("Cannot store a " + value.getClass().getName(), e);
            }
        }
        return out.toByteArray();
    }

    /** Returns a private instance, or null if the bytes are unreadable. */
    public @Nullable Object decode(byte[] stored) {
        try {
            return switch (stored[1]) {
                case 's' -> new String(stored, 2, stored.length - 2, UTF_8);
                case 'b' -> Arrays.copyOfRange(stored, 2, stored.length);
                default ->
                    new ObjectInputStream(new ByteArrayInputStream(stored, 2, stored.length - 2)) {
                        @Override
                        protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                            return Class.forName(type.getName(), false, options.classLoader());
                        }
                    }.readObject();
            };
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            unreadable.increment();
            return null;
        }
    }

    /** Takes ownership of what {@link #decode} made of {@code stored}, for the near cache. */
    public Retained retain(Object decoded, byte[] stored) {
        if (decoded instanceof String || decoded instanceof Long || decoded instanceof Integer) {
            return new Retained(decoded, null, 40 + stored.length);
        }
        return new Retained(stored, bytes -> Objects.requireNonNull(decode((byte[]) bytes)), 16 + stored.length);
    }

    /** Returns how often {@link #decode} has returned null. */
    public long unreadableCount() {
        return unreadable.sum();
    }
}
