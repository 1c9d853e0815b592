package io.redjay.tck;

import java.io.Serializable;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.EventType;

/** All that a listener can learn from an event, in a form that compares and travels. */
public record Event(EventType type, int key, String value, boolean hasOldValue, String oldValue)
        implements Serializable {

    static Event of(CacheEntryEvent<? extends Integer, ? extends String> event) {
        return new Event(
                event.getEventType(),
                event.getKey(),
                event.getValue(),
                event.isOldValueAvailable(),
                event.getOldValue());
    }

    public boolean isExpiry() {
        return type == EventType.EXPIRED;
    }

    /** Whether the key has no entry after this event. */
    public boolean endsEntry() {
        return type == EventType.REMOVED || isExpiry();
    }
}
