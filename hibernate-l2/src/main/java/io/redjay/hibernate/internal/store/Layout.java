package io.redjay.hibernate.internal.store;

import io.redjay.internal.codec.CodecOptions;
import io.redjay.internal.codec.Keys;
import io.redjay.internal.codec.Retained;
import io.redjay.internal.codec.Values;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Slots;
import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.RedisKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys and bytes of one shelf's entries, as {@code docs/storage-format.md} describes them. */
final class Layout {
    private static final Logger LOG = LoggerFactory.getLogger(Layout.class);
    private static final int BUCKETS = 64;
    private static final int CELLS = 64;
    private static final byte VERSION = 1;
    private static final int HEADER = 1 + 3 * Long.BYTES;
    private static final byte[] NO_PREFIX = {};

    final Keyspace keyspace;
    final List<Bucket> buckets = new ArrayList<>();
    private final List<byte[]> prefixes = new ArrayList<>();
    private final Contents contents;
    private final long fingerprint;
    private final Keys keys;
    private final Values values;
    private final AtomicBoolean warned = new AtomicBoolean();

    Layout(Store store, String name, Policy policy, Contents contents) {
        this.keyspace = store.keyspace(name);
        this.contents = contents;
        this.fingerprint = contents.fingerprint();
        CodecOptions options = options(policy, store.classLoader);
        this.keys = new Keys(options);
        this.values = new Values(options);
        // Each shelf has tags of its own, or all would crowd into the same few slots.
        int salt = Slots.of(keyspace.entryPrefix());
        for (int number = 0; number < BUCKETS; number++) {
            byte[] prefix = keyspace.entryPrefix(Command.word(salt + "." + number));
            prefixes.add(prefix);
            buckets.add(store.bucket(keyAfter(prefix, "#bucket"), keyAfter(prefix, "#ledger"), policy));
        }
    }

    static byte[] keyAfter(byte[] prefix, String text) {
        return Keyspace.join(prefix, Command.word(text));
    }

    /** The codec is always the built-in one, since the values are Hibernate's and not the application's. */
    static CodecOptions options(Policy policy, ClassLoader classLoader) {
        CacheSettings settings = policy.settings().cache();
        List<String> allowed = new ArrayList<>(settings.allowedClasses());
        if (!allowed.isEmpty()) {
            allowed.add("org.hibernate");
        }
        return new CodecOptions(
                policy.region(),
                classLoader,
                settings.maxValueSize(),
                settings.compress(),
                allowed,
                settings.immutableTypes(),
                false,
                Object.class,
                Object.class,
                null,
                null,
                false);
    }

    /** All tenants' entries of one id share a bucket. Null for an id that has no bytes, and so is never cached. */
    @Nullable
    Address addressOf(EntryKey key) {
        byte[] id = contents.hashesIds() ? digest(key.id()) : unlessRefused(() -> keys.encode(NO_PREFIX, key.id()));
        if (id == null) {
            return null;
        }
        int hash = Slots.of(id);
        byte[] bytes = Keyspace.join(prefixes.get(hash % BUCKETS), id);
        if (key.tenant() != null) {
            bytes = keyAfter(keys.encode(keyAfter(bytes, "{"), key.tenant()), "}");
        }
        return new Address(buckets.get(hash % BUCKETS), new RedisKey(bytes), hash / BUCKETS % CELLS);
    }

    private byte @Nullable [] digest(Object id) {
        byte[] bytes = unlessRefused(() -> values.encode(new Object[] {fingerprint, id}));
        return bytes == null ? null : Command.word(HexFormat.of().formatHex(Digests.sha256(bytes)));
    }

    /** Null for a value that cannot be stored, which the database will then always be asked for. */
    byte @Nullable [] bytesOf(Object value, Stamp readAt) {
        byte[] body = unlessRefused(() -> values.encode(value));
        return body == null
                ? null
                : ByteBuffer.allocate(HEADER + body.length)
                        .put(VERSION)
                        .putLong(fingerprint)
                        .putLong(readAt.term())
                        .putLong(readAt.micros())
                        .put(body)
                        .array();
    }

    private byte @Nullable [] unlessRefused(Supplier<byte[]> encoding) {
        try {
            return encoding.get();
        } catch (javax.cache.CacheException e) {
            if (warned.compareAndSet(false, true)) {
                LOG.warn("Some data is not cached. This is logged once for each region. {}", e.getMessage());
            }
            return null;
        }
    }

    /** Null for bytes of another mapping, or not of ours at all. */
    @Nullable
    Stamp readAt(byte @Nullable [] stored) {
        if (stored == null || stored.length <= HEADER) {
            return null;
        }
        ByteBuffer header = ByteBuffer.wrap(stored);
        return header.get() == VERSION && header.getLong() == fingerprint
                ? new Stamp(header.getLong(), header.getLong())
                : null;
    }

    /** The value, in the form that is kept nearby; or null if it cannot be read. */
    @Nullable
    Retained valueIn(byte[] stored) {
        byte[] body = Arrays.copyOfRange(stored, HEADER, stored.length);
        Object value = values.decode(body);
        if (value == null) {
            return null;
        }
        return contents.needsCopies() ? values.retain(value, body) : values.share(value, body);
    }

    /** An estimate of the heap that a key keeps alive. */
    long heapBytesOf(EntryKey key, Address address) {
        return contents.hashesIds()
                ? values.share(key.id(), address.key().bytes()).heapBytes()
                : address.key().bytes().length;
    }
}
