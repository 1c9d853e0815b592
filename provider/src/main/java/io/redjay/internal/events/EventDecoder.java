package io.redjay.internal.events;

import io.redjay.internal.codec.Keys;
import io.redjay.internal.codec.Values;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.StoredEvent;
import javax.cache.Cache;
import javax.cache.event.CacheEntryEvent;
import org.jspecify.annotations.Nullable;

/** Turns one cache's published events into JCache's. */
public record EventDecoder<K, V>(Cache<K, V> source, Keyspace keyspace, Keys keys, Values values) {

    /** Null if this JVM cannot read the key or the new value. */
    @SuppressWarnings("unchecked") // the codec has checked the configured types
    @Nullable
    CacheEntryEvent<K, V> decode(StoredEvent event, boolean withOldValue) {
        K key = (K) keys.decode(event.key().bytes(), keyspace.keyOffset(event.key()));
        V value = event.value().length == 0 ? null : (V) values.decode(event.value());
        if (key == null || (value == null && event.value().length > 0)) {
            return null;
        }
        V oldValue = withOldValue && event.oldValue().length > 0 ? (V) values.decode(event.oldValue()) : null;
        return new EntryEvent<>(source, event.type(), key, value, oldValue);
    }
}
