package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Slots;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The names of one cache's Redis keys. Entries are {@code prefix:cache:key}, and all else is {@code prefix:cache#…}.
 * Encoded keys hold no braces, so the only hash tags are the ones that are made here.
 */
public final class Keyspace {
    private static final String RESERVED = "%:#{}";
    private static final byte[] OPEN = {'{'};
    private static final byte[] CLOSE = {'}'};

    private final String base;
    private final byte[] entryPrefix;
    private final byte[] lockPrefix;
    private final byte[] shadowPrefix;
    private final byte[] ceilingPrefix;
    private final byte[] reloadPrefix;
    private final byte[] channelPrefix;
    private final Slots entrySlots;

    public Keyspace(String keyPrefix, String cacheName, int database) {
        base = escape(keyPrefix) + ':' + escape(cacheName);
        entryPrefix = Command.word(base + ':');
        entrySlots = new Slots(entryPrefix);
        lockPrefix = Command.word(base + "#lock:");
        shadowPrefix = Command.word(base + "#shadow:");
        ceilingPrefix = Command.word(base + "#ceiling:");
        reloadPrefix = Command.word(base + "#reload:");
        // Channels know nothing of databases.
        channelPrefix = Command.word(base + "#events:" + database + ':');
    }

    /** What the keys of the primaries' bulletins start with. They belong to no cache. */
    public static String bulletins(String keyPrefix) {
        return escape(keyPrefix) + ":#slots:";
    }

    /** What an entry's key starts with. Not a copy. */
    public byte[] entryPrefix() {
        return entryPrefix;
    }

    /** The start of the keys of entries that share a slot. */
    public byte[] entryPrefix(byte[] shard) {
        // The colon keeps the tag from being empty, which Redis would ignore.
        return join(entryPrefix, OPEN, shard, new byte[] {':'}, CLOSE);
    }

    /** Takes bytes that start with one of this keyspace's entry prefixes. */
    public RedisKey entry(byte[] bytes) {
        return isSharded(bytes) ? new RedisKey(bytes) : new RedisKey(bytes, entrySlots.ofPrefixed(bytes));
    }

    /** Takes any key that {@link #pattern} has matched. */
    RedisKey scanned(byte[] bytes) {
        for (int i = entryPrefix.length; i < bytes.length; i++) {
            if (bytes[i] == '{') {
                return new RedisKey(bytes);
            }
        }
        return startsWith(bytes, entryPrefix) ? entry(bytes) : new RedisKey(bytes);
    }

    public boolean isEntry(RedisKey key) {
        return startsWith(key.bytes(), entryPrefix);
    }

    public boolean isShadow(RedisKey key) {
        return startsWith(key.bytes(), shadowPrefix);
    }

    public boolean isLock(RedisKey key) {
        return startsWith(key.bytes(), lockPrefix) && key.bytes().length > lockPrefix.length + entryPrefix.length;
    }

    /** Reverses {@link #lock}. */
    public RedisKey entryOfLock(RedisKey lock) {
        byte[] bytes = lock.bytes();
        int brace = bytes[lockPrefix.length] == '{' ? 1 : 0;
        return new RedisKey(Arrays.copyOfRange(bytes, lockPrefix.length + brace, bytes.length - brace));
    }

    /** Where the encoded key begins within an entry's key. */
    public int keyOffset(RedisKey entry) {
        byte[] bytes = entry.bytes();
        if (isSharded(bytes)) {
            for (int i = entryPrefix.length; i < bytes.length; i++) {
                if (bytes[i] == '}') {
                    return i + 1;
                }
            }
        }
        return entryPrefix.length;
    }

    byte[] lock(RedisKey entry) {
        return beside(entry, lockPrefix);
    }

    byte[] shadow(RedisKey entry) {
        return beside(entry, shadowPrefix);
    }

    byte[] reload(RedisKey entry) {
        return beside(entry, reloadPrefix);
    }

    byte[] ceiling(RedisKey entry) {
        return beside(entry, ceilingPrefix);
    }

    RedisKey audience() {
        return new RedisKey(Command.word(base + "#audience"));
    }

    byte[] listeners() {
        return Command.word(base + "#listeners:{" + base + "#audience}");
    }

    byte[] expiryIndex() {
        return Command.word(base + "#expiries");
    }

    byte[] channel(RedisKey entry) {
        return channel(EventStore.channelOf(entry));
    }

    byte[] channel(int number) {
        return join(channelPrefix, ChannelTags.of(number));
    }

    /** Matches every key of this cache, and no other cache's. */
    byte[] pattern() {
        return Command.word(base.replaceAll("[*?\\[\\]\\\\]", "\\\\$0") + "[:#]*");
    }

    /** A key in the entry's slot: the entry's own tag is kept, or else its whole key becomes the tag. */
    private byte[] beside(RedisKey entry, byte[] prefix) {
        return isSharded(entry.bytes()) ? join(prefix, entry.bytes()) : join(prefix, OPEN, entry.bytes(), CLOSE);
    }

    private boolean isSharded(byte[] entry) {
        return entry.length > entryPrefix.length && entry[entryPrefix.length] == '{';
    }

    private static String escape(String name) {
        StringBuilder escaped = new StringBuilder();
        name.codePoints().forEach(point -> {
            if (RESERVED.indexOf(point) >= 0) {
                escaped.append("%%%02X".formatted(point));
            } else if (Character.getType(point) == Character.SURROGATE) {
                // UTF-8 would turn every lone surrogate into the same question mark.
                escaped.append("%%u%04X".formatted(point));
            } else {
                escaped.appendCodePoint(point);
            }
        });
        return escaped.toString();
    }

    static boolean startsWith(byte[] bytes, byte[] prefix) {
        return bytes.length >= prefix.length && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length);
    }

    public static byte[] join(byte[]... parts) {
        int length = 0;
        for (byte[] part : parts) {
            length += part.length;
        }
        ByteBuffer joined = ByteBuffer.allocate(length);
        for (byte[] part : parts) {
            joined.put(part);
        }
        return joined.array();
    }
}
