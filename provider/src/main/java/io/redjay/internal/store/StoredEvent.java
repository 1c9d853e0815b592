package io.redjay.internal.store;

import java.nio.ByteBuffer;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/**
 * An entry event as the scripts publish it. A value that it does not carry is empty.
 *
 * @param micros when it was published, by its server's clock; 0 if it has not come by way of Redis
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record StoredEvent(EventType type, Origin origin, long micros, RedisKey key, byte[] value, byte[] oldValue) {
    private static final int HEADER = 1 + 3 * Long.BYTES + 2 * Integer.BYTES;

    /** Null for a message that somebody else put on the channel. */
    public static @Nullable StoredEvent parse(byte[] message) {
        if (message.length < HEADER) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(message);
        EventType type = switch (in.get()) {
            case 'C' -> EventType.CREATED;
            case 'U' -> EventType.UPDATED;
            case 'R' -> EventType.REMOVED;
            case 'E' -> EventType.EXPIRED;
            default -> null;
        };
        Origin origin = new Origin(in.getLong(), in.getLong());
        long micros = in.getLong();
        int keyLength = in.getInt();
        int valueLength = in.getInt();
        if (type == null || keyLength < 0 || valueLength < 0 || (long) keyLength + valueLength > in.remaining()) {
            return null;
        }
        RedisKey key = new RedisKey(take(in, keyLength));
        return new StoredEvent(type, origin, micros, key, take(in, valueLength), take(in, in.remaining()));
    }

    /** The event that a write has published under its origin, if any. */
    public static @Nullable StoredEvent of(Write write) {
        WriteOrder order = write.order();
        byte[] value = order.value();
        byte[] prior = write.prior();
        EventType type = switch (write.status()) {
            case WAS_PRESENT -> value == null ? EventType.REMOVED : EventType.UPDATED;
            case WAS_ABSENT -> value == null || order.createLife() == Life.NONE ? null : EventType.CREATED;
            default -> null;
        };
        return type == null
                ? null
                : new StoredEvent(type, order.origin(), 0, order.key(), orEmpty(value), orEmpty(prior));
    }

    public long size() {
        return (long) key.bytes().length + value.length + oldValue.length;
    }

    private static byte[] orEmpty(byte @Nullable [] bytes) {
        return bytes == null ? EntryRequest.EMPTY : bytes;
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] part = new byte[length];
        in.get(part);
        return part;
    }
}
