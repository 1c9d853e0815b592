package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.codec.graph.GraphFormat;
import io.redjay.internal.codec.key.CommonKeys;
import io.redjay.internal.codec.key.KeyFormat;
import io.redjay.internal.codec.key.KeyText;
import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.HeapSize;
import io.redjay.internal.codec.types.Limits;
import io.redjay.spi.KeyEncoder;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** One cache's keys as canonical bytes: equal for equal keys in every JVM, and never for unequal ones. Thread-safe. */
public final class Keys {
    /** Follows the mark in a compact UUID. No term starts with it. */
    private static final byte COMPACT = '=';

    private static final byte[] NO_PREFIX = {};
    private static final long BOX = HeapSize.shallow(Long.class);

    private final String cacheName;
    private final Class<?> keyType;
    private final boolean compactUuids;
    private final @Nullable KeyEncoder<Object> custom;
    private final ClassPolicy classes;
    private final KeyFormat terms;
    private final GraphFormat graphs;
    private final Warnings warnings;
    private final Copier copier = this::copy;

    @SuppressWarnings("unchecked") // A key of another type fails inside the encoder, and is refused.
    public Keys(CodecOptions options) {
        this.cacheName = options.cacheName();
        this.keyType = MethodType.methodType(options.keyType()).wrap().returnType();
        this.compactUuids = options.compactUuidKeys();
        this.custom = (KeyEncoder<Object>) options.keyEncoder();
        this.classes = new ClassPolicy(options.classLoader(), options.allowedClasses(), options.immutableTypes());
        this.terms = new KeyFormat(classes);
        this.graphs = new GraphFormat(classes);
        this.warnings = new Warnings("Cache '" + cacheName + "' skips a key that it cannot read");
    }

    /**
     * Returns {@code prefix} followed by the key's bytes, which hold no brace and are at most 64 KiB.
     *
     * @throws CacheException if the key has no canonical form
     */
    public byte[] encode(byte[] prefix, Object key) {
        byte[] bytes = custom == null ? encodeCommon(prefix, key) : null;
        if (bytes != null) {
            return bytes;
        }
        try {
            byte[] body = body(key);
            bytes = Arrays.copyOf(prefix, prefix.length + body.length);
            System.arraycopy(body, 0, bytes, prefix.length, body.length);
            return bytes;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            throw Refusals.of(cacheName, "key", key, e, classes);
        }
    }

    /** Returns the key whose bytes start at {@code offset}, or null if they are foreign or unreadable. */
    public @Nullable Object decode(byte[] bytes, int offset) {
        try {
            if (bytes.length - offset > Limits.MAX_KEY_BYTES) {
                throw KeyText.tooLong();
            }
            Object key = parse(bytes, offset);
            // Any other spelling belongs to somebody else: no get or remove of this key would reach it.
            byte[] canonical = encode(NO_PREFIX, key);
            boolean ours = Arrays.equals(canonical, 0, canonical.length, bytes, offset, bytes.length);
            return ours && keyType.isInstance(key) ? key : null;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            warnings.report(e);
            return null;
        }
    }

    /**
     * Returns an equal key that no caller can change: the key itself if it is immutable, else a private copy with a
     * copier for handing it out.
     */
    @SuppressWarnings("ReferenceEquality") // an immutable key is its own copy
    public Retained retain(Object key) {
        if (key instanceof String text) {
            return new Retained(key, null, HeapSize.string(text));
        } else if (key instanceof Long || key instanceof Integer) {
            return new Retained(key, null, BOX);
        }
        Object copy = copy(key);
        try {
            return new Retained(
                    copy, copy == key ? null : copier, graphs.survey(copy).heapBytes());
        } catch (ReflectiveOperationException e) {
            throw Refusals.of(cacheName, "key", key, e, classes);
        }
    }

    private Object copy(Object key) {
        try {
            if (custom == null) {
                return terms.copy(key);
            }
            return graphs.survey(key).isMutable() ? custom.decode(custom.encode(key)) : key;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            throw Refusals.of(cacheName, "key", key, e, classes);
        }
    }

    private byte[] body(Object key) throws ReflectiveOperationException {
        byte[] body;
        if (custom != null) {
            body = KeyText.escapeBytes(custom.encode(key));
        } else if (key instanceof String text) {
            body = KeyText.ofString(text).getBytes(UTF_8);
        } else if (compactUuids && key instanceof UUID id) {
            body = KeyText.escapeBytes(ByteBuffer.allocate(18)
                    .put((byte) KeyText.MARK)
                    .put(COMPACT)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array());
        } else {
            body = terms.write(key).getBytes(UTF_8);
        }
        if (body.length > Limits.MAX_KEY_BYTES) {
            throw KeyText.tooLong();
        }
        return body;
    }

    private Object parse(byte[] bytes, int offset) throws ReflectiveOperationException {
        if (custom != null) {
            return Objects.requireNonNull(
                    custom.decode(KeyText.unescapeBytes(bytes, offset)), "the KeyEncoder returned null");
        }
        boolean marked = offset < bytes.length && bytes[offset] == KeyText.MARK;
        if (marked && bytes[offset + 1] == COMPACT) {
            ByteBuffer bits = ByteBuffer.wrap(KeyText.unescapeBytes(bytes, offset + 2));
            return new UUID(bits.getLong(), bits.getLong());
        }
        String text = new String(bytes, offset, bytes.length - offset, UTF_8);
        return marked ? terms.read(text, keyType) : KeyText.unescape(text);
    }

    /** Returns what {@link #body} would give for the commonest keys, in one allocation; or null. */
    private byte @Nullable [] encodeCommon(byte[] prefix, Object key) {
        return switch (key) {
            case String text -> CommonKeys.string(prefix, text);
            case Long number -> CommonKeys.number(prefix, 'l', number);
            case Integer number -> CommonKeys.number(prefix, 'i', number);
            case UUID id -> compactUuids ? null : CommonKeys.uuid(prefix, id);
            default -> null;
        };
    }
}
