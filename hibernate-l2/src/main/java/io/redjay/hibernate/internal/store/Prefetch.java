package io.redjay.hibernate.internal.store;

import io.redjay.internal.codec.Retained;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns Hibernate's reads of one entry after another into one round trip. A collection or query result says which
 * entries are likely to follow, and the first of them that is not nearby brings the rest.
 */
final class Prefetch {
    private static final int MOST_HINTS = 16;
    private static final int MOST_PER_STEP = 1000;

    private record Hint(Contents contents, @Nullable String tenant, List<Object> values) {}

    private record Fetched(Map<EntryKey, @Nullable Retained> values, long until, long evictions) {}

    private final Store store;

    // Looked into only after a near miss, so a warm cache pays next to nothing.
    private final Deque<Hint> hints = new ArrayDeque<>();
    private final Map<Shelf, Set<EntryKey>> expected = new HashMap<>();
    private final Map<Shelf, Fetched> fetched = new HashMap<>();

    Prefetch(Store store) {
        this.store = store;
    }

    void expectReferencesOf(Shelf shelf, EntryKey key, List<Object> values) {
        if (hints.size() == MOST_HINTS) {
            hints.removeFirst();
        }
        hints.add(new Hint(shelf.contents, key.tenant(), values));
    }

    @Nullable
    Retained get(Shelf shelf, EntryKey key, Address address) {
        long now = System.nanoTime();
        long evictions = store.evictions.get();
        Fetched earlier = fetched.get(shelf);
        if (earlier != null
                && now - earlier.until() < 0
                && earlier.evictions() == evictions
                && earlier.values().containsKey(key)) {
            return earlier.values().remove(key);
        }
        Map<EntryKey, Address> wanted = companionsOf(shelf, key);
        wanted.put(key, address);
        Map<EntryKey, @Nullable Retained> found = shelf.fetch(wanted);
        if (found.size() > 1) {
            // Near copies may be switched off, and those that are absent leave none.
            fetched.put(
                    shelf, new Fetched(found, now + store.near.maxStaleness().toNanos(), evictions));
            expectReferencesOf(
                    shelf,
                    key,
                    found.values().stream()
                            .filter(Objects::nonNull)
                            .map(Retained::instance)
                            .toList());
        }
        return found.remove(key);
    }

    private Map<EntryKey, Address> companionsOf(Shelf shelf, EntryKey key) {
        for (Hint hint = hints.poll(); hint != null; hint = hints.poll()) {
            Map<Shelf, Set<EntryKey>> named = new HashMap<>();
            for (Object value : hint.values()) {
                hint.contents()
                        .references(
                                value,
                                hint.tenant(),
                                (target, next) -> named.computeIfAbsent(target, _ -> new LinkedHashSet<>())
                                        .add(next));
            }
            // What an outer collection has named stays, up to a limit.
            named.forEach((target, keys) -> expected.merge(target, keys, Prefetch::joined));
        }
        Map<EntryKey, Address> companions = new LinkedHashMap<>();
        Set<EntryKey> keys = expected.get(shelf);
        if (keys != null && keys.remove(key)) {
            for (Iterator<EntryKey> rest = keys.iterator(); rest.hasNext() && companions.size() < MOST_PER_STEP; ) {
                EntryKey next = rest.next();
                rest.remove();
                Address address = shelf.seemsToHold(next) ? null : shelf.layout.addressOf(next);
                if (address != null) {
                    companions.put(next, address);
                }
            }
        }
        return companions;
    }

    private static Set<EntryKey> joined(Set<EntryKey> older, Set<EntryKey> newer) {
        older.stream().limit(MOST_PER_STEP).forEach(newer::add);
        return newer;
    }
}
