package io.redjay.hibernate.internal.store;

import io.redjay.internal.redis.Node;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's transactions, one after another, and the gaps between them. Used by one thread at a time. */
public final class Transaction {
    private enum Phase {
        NONE,
        OPEN,
        COMMITTING
    }

    private final Store store;
    private Phase phase = Phase.NONE;
    private long began;

    /** From before the first SQL that could take a snapshot, which may be before the transaction is begun. */
    private Map<Node, Stamp> stamps;

    private final Map<Node, Stamp> firstStamps;
    private boolean writes;
    private boolean hasReadUnfenced;
    private boolean hasEverReadUnfenced;
    private @Nullable Bucket firstFenced;
    private boolean spread;
    private @Nullable Changes changes;
    private @Nullable Fills fills;
    private @Nullable Prefetch prefetch;

    public Transaction(Store store) {
        this.store = store;
        this.stamps = store.clocks.readings();
        this.firstStamps = stamps;
        this.began = System.nanoTime();
    }

    public void begin() {
        if (phase == Phase.COMMITTING) {
            // A listener has thrown, and Hibernate never said how the last one ended.
            end(false);
        }
        phase = Phase.OPEN;
        began = System.nanoTime();
        prefetch = null;
    }

    /** Throws if the database must not commit. */
    public void prepare() {
        phase = Phase.COMMITTING;
        lockIfDue();
    }

    private void lockIfDue() {
        if (phase == Phase.COMMITTING && writes && changes != null) {
            changes.lock();
        }
    }

    public void end(boolean committed) {
        Changes made = changes;
        Fills read = fills;
        phase = Phase.NONE;
        changes = null;
        fills = null;
        prefetch = null;
        if (made != null) {
            made.finish(committed);
        }
        if (read != null && committed) {
            read.send(made);
        }
        if (firstFenced != null && !spread) {
            firstFenced.leadsElsewhere = false;
        }
        firstFenced = null;
        spread = false;
        writes = false;
        hasReadUnfenced = false;
        // In this order: a hit is then no older than the stamp of what Hibernate builds from it.
        stamps = store.clocks.readings();
        began = System.nanoTime();
    }

    /** For a session whose transactions have ended unseen, none of them having used the cache. */
    public void noneIsOpen() {
        phase = Phase.NONE;
    }

    /** Says that the session is about to write. Throws if the database must not take that. */
    public void writes() {
        writes = phase != Phase.NONE;
        lockIfDue();
    }

    /** The same, with what it changes. */
    public void change(Scope scope) {
        if (phase == Phase.NONE) {
            alone(scope).lockForGood();
        } else {
            mayChange(scope);
            writes();
        }
    }

    /**
     * Hibernate names an entry that it refreshes, or reads with a lock mode, as it does one that it writes. Its value goes
     * either way, but only a transaction that {@link #writes} needs a lock, and so needs Redis to commit.
     */
    public void mayChange(Scope scope) {
        if (phase == Phase.NONE) {
            alone(scope).finish(true);
        } else {
            changes = changes != null ? changes : new Changes(store);
            scope.addTo(changes);
            lockIfDue();
        }
    }

    private Changes alone(Scope scope) {
        prefetch = null;
        Changes alone = new Changes(store);
        scope.addTo(alone);
        return alone;
    }

    /**
     * Says what an entry that was changed, or inserted, holds now that the transaction has committed.
     *
     * @param value null if that is not known
     */
    public boolean leaves(Shelf shelf, EntryKey key, @Nullable Object value) {
        Address address = shelf.layout.addressOf(key);
        if (address == null) {
            return false;
        }
        if (changes == null || !changes.covers(address)) {
            return value != null && phase != Phase.NONE && hold(shelf, address, value, false);
        }
        // Columns that the update did not write are as old as the entity, which may be as old as the session.
        Item item = value == null ? null : item(shelf, address, value, firstStamps, hasEverReadUnfenced);
        return changes.set(item != null ? item : new Item(address, null)) && item != null;
    }

    /** Offers what was read from the database. Returns false if it is plain that Redis will not get it. */
    public boolean fill(Shelf shelf, EntryKey key, Object value, boolean replace) {
        if (!replace && shelf.seemsToHold(key)) {
            return false;
        }
        Address address = shelf.layout.addressOf(key);
        if (address == null || (changes != null && changes.covers(address))) {
            return false;
        }
        boolean held = hold(shelf, address, value, replace);
        if (phase == Phase.NONE && fills != null) {
            fills.send(null);
            fills = null;
        } else if (replace) {
            // So that the transaction's next read finds its own.
            store.near.written(address.key(), null);
        }
        return held;
    }

    private boolean hold(Shelf shelf, Address address, Object value, boolean replace) {
        Fills held = fills != null ? fills : new Fills(store);
        fills = held;
        Item item = held.isFull()
                ? null
                : item(shelf, address, value, stamps, hasReadUnfenced && shelf.contents.mayBeSecondHand());
        if (item != null) {
            held.add(item, replace);
        }
        return item != null;
    }

    private @Nullable Item item(
            Shelf shelf, Address address, Object value, Map<Node, Stamp> readAfter, boolean mayBeStale) {
        Stamp readAt = readAfter.get(store.clocks.primaryOf(address.bucket().slot));
        if (readAt != null && mayBeStale) {
            readAt = new Stamp(
                    readAt.term(), readAt.micros() - store.near.maxStaleness().toNanos() / 1000);
        }
        byte[] bytes = readAt == null ? null : shelf.layout.bytesOf(value, readAt);
        return bytes == null ? null : new Item(address, bytes);
    }

    /** Says that the entries which this value names are about to be read. */
    public void expectReferencesOf(Shelf shelf, EntryKey key, Object value) {
        prefetch().expectReferencesOf(shelf, key, List.of(value));
    }

    @Nullable
    Stamp stampFor(int slot) {
        return stamps.get(store.clocks.primaryOf(slot));
    }

    /** On the scale of {@link System#nanoTime}. Every commit that had finished by then must be seen. */
    long began() {
        return began;
    }

    void readsUnfenced(Policy policy) {
        hasReadUnfenced |= policy.strictness() != Policy.Strictness.UNCHANGING;
        hasEverReadUnfenced |= hasReadUnfenced;
    }

    /**
     * Returns whether a fence should go to every primary. That costs more than asking one, and less than asking them in
     * turn, so a first fence does as the last transaction that began with this bucket would have liked.
     */
    boolean readsFenced(Bucket bucket) {
        Bucket first = firstFenced;
        if (first == null) {
            firstFenced = bucket;
            return bucket.leadsElsewhere;
        }
        if (!spread && store.clocks.primaryOf(bucket.slot) != store.clocks.primaryOf(first.slot)) {
            spread = true;
            first.leadsElsewhere = true;
        }
        return spread;
    }

    boolean hasChanged(Shelf shelf, EntryKey key) {
        Address address = changes == null || shelf.contents.hashesIds() ? null : shelf.layout.addressOf(key);
        return changes != null && address != null && changes.covers(address);
    }

    boolean hasChanged(Bucket table) {
        return changes != null && changes.covers(table);
    }

    byte @Nullable [] unsentFill(Address address) {
        return fills == null ? null : fills.get(address);
    }

    Prefetch prefetch() {
        Prefetch known = prefetch != null ? prefetch : new Prefetch(store);
        prefetch = known;
        return known;
    }
}
