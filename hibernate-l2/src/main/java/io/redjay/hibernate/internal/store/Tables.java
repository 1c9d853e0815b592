package io.redjay.hibernate.internal.store;

import io.redjay.internal.codec.Keys;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Slots;
import io.redjay.internal.store.Keyspace;
import java.util.Collection;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * When each table last changed, for checking query results. A table is a bucket with no entries. All lie in one slot, so
 * that one stamp and one fence serve a query over any number of them.
 */
public final class Tables {
    private final Store store;
    private final Policy policy;
    private final Keys names;
    private final byte[] prefix;
    private final int slot;
    private final ConcurrentMap<String, Bucket> buckets = new ConcurrentHashMap<>();

    public Tables(Store store, Policy policy) {
        this.store = store;
        this.policy = policy;
        this.names = new Keys(Layout.options(policy, store.classLoader));
        Keyspace keyspace = store.keyspace("tables");
        this.prefix = keyspace.entryPrefix(Command.word(Slots.of(keyspace.entryPrefix())));
        this.slot = Slots.of(prefix);
    }

    /** Names tables to be made at start. */
    public void expect(Collection<String> tables) {
        store.createSoon(tables.stream().map(this::bucket).toList());
    }

    /** What dates a result that this transaction has read; or null if nothing can. */
    public @Nullable Stamp stampOf(Transaction transaction) {
        return transaction.stampFor(slot);
    }

    public boolean isUnchangedSince(String table, Stamp readAt, Transaction transaction) {
        Bucket bucket = bucket(table);
        if (transaction.hasChanged(bucket)) {
            return false;
        }
        Stamp floor = store.floors.nearby(bucket, transaction, System.nanoTime());
        if (floor == null) {
            try (Floors.Reading reading = store.floors.read(bucket)) {
                store.router.execute(reading.request);
                floor = reading.floor();
            }
        }
        return floor != null && readAt.isAfter(floor);
    }

    public Scope named(Collection<String> tables) {
        return changes -> tables.forEach(table -> changes.add(bucket(table)));
    }

    /** The tables of the mapping, and any other that this JVM has met. */
    public Scope all() {
        return named(buckets.keySet());
    }

    private Bucket bucket(String table) {
        Bucket known = buckets.get(table);
        return known != null
                ? known
                : buckets.computeIfAbsent(
                        table, name -> store.bucket(names.encode(prefix, name), Bucket.NO_LEDGER, policy));
    }
}
