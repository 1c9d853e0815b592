package io.redjay.hibernate.internal.store;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a {@link Shelf} needs to know of its data. */
public interface Contents {
    /** Tells apart the mappings that lay out values differently. */
    long fingerprint();

    /** Whether ids are too long, or too private, to stand in a Redis key. */
    default boolean hashesIds() {
        return false;
    }

    /** Whether Hibernate hands parts of a value to the application, so that each hit needs a copy. */
    default boolean needsCopies() {
        return false;
    }

    /** Whether Hibernate also offers values that it has built from other cached data, and not from the database. */
    default boolean mayBeSecondHand() {
        return false;
    }

    /** Names the entries that whoever has read this value is likely to read next. */
    default void references(Object value, @Nullable String tenant, BiConsumer<Shelf, EntryKey> targets) {}
}
