package io.redjay.internal.engine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CacheWriterException;

/** Calls the user's writer, and fails the changes that it did not take. */
final class Writer {
    private final CacheWriter<Object, Object> writer;

    Writer(CacheWriter<Object, Object> writer) {
        this.writer = writer;
    }

    /** The changes of a bulk call all store, or all remove. */
    void write(List<Change> changes, boolean bulk) {
        changes.forEach(change -> change.reachedWriter = true);
        if (!bulk) {
            changes.forEach(this::writeOne);
        } else if (!changes.isEmpty()) {
            writeAll(changes);
        }
    }

    private void writeOne(Change change) {
        try {
            if (change.value == null) {
                writer.delete(change.target.key());
            } else {
                writer.write(new CacheEntry<>(change.target.key(), change.value));
            }
        } catch (Exception e) {
            change.fail(wrap(e));
        }
    }

    // A writer that fails leaves in the collection what it has not written.
    private void writeAll(List<Change> changes) {
        Collection<Cache.Entry<?, ?>> entries = new ArrayList<>();
        Set<Object> keys = new HashSet<>();
        for (Change change : changes) {
            if (change.value == null) {
                keys.add(change.target.key());
            } else {
                entries.add(new CacheEntry<>(change.target.key(), change.value));
            }
        }
        try {
            if (entries.isEmpty()) {
                writer.deleteAll(keys);
            } else {
                writer.writeAll(entries);
            }
        } catch (Exception e) {
            CacheWriterException failure = wrap(e);
            entries.forEach(entry -> keys.add(entry.getKey()));
            changes.stream()
                    .filter(change -> keys.contains(change.target.key()))
                    .forEach(change -> change.fail(failure));
            if (keys.isEmpty()) {
                changes.forEach(change -> change.failure = failure);
            }
        }
    }

    private static CacheWriterException wrap(Exception e) {
        return e instanceof CacheWriterException own ? own : new CacheWriterException("The cache writer failed", e);
    }
}
