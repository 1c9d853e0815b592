package io.redjay.hibernate.internal.store;

import static java.util.Objects.requireNonNull;

import io.redjay.internal.codec.Retained;
import io.redjay.internal.near.Copy;
import io.redjay.internal.near.Fill;
import io.redjay.internal.near.Region;
import io.redjay.internal.store.EntryStore;
import io.redjay.internal.store.Read;
import io.redjay.internal.store.WriteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entries of one entity hierarchy, natural id, collection role or query region: nearby, and in Redis. */
public final class Shelf implements AutoCloseable {
    private static final long KEPT_BYTES = 104;

    /** What is kept nearby of an entry. */
    private record Kept(Bucket bucket, Stamp readAt, Retained value) {}

    final Policy policy;
    final Layout layout;
    final Contents contents;
    private final Store store;
    private final Region copies;
    private final EntryStore entries;

    /** @param name the same in every JVM that caches this data */
    public Shelf(Store store, String name, Policy policy, Contents contents) {
        this.store = store;
        this.policy = policy;
        this.contents = contents;
        this.layout = new Layout(store, name, policy, contents);
        this.copies = store.near.region(policy.settings().cache().nearCacheMaxEntries());
        this.entries = new EntryStore(store.router, layout.keyspace, false);
        store.createSoon(layout.buckets);
    }

    /** The value, if it is current and the transaction has not changed it. */
    public @Nullable Object get(EntryKey key, Transaction transaction) {
        if (transaction.hasChanged(this, key)) {
            return null;
        }
        Object value = nearby(key, transaction);
        return value != null ? value : getSlowly(key, transaction);
    }

    private @Nullable Object nearby(EntryKey key, Transaction transaction) {
        long now = System.nanoTime();
        Copy copy = copies.hit(key, now);
        if (copy == null || !(copy.value() instanceof Kept kept)) {
            return null;
        }
        // The entry shares its bucket's primary, so this fence is also its own.
        Stamp floor = store.floors.nearby(kept.bucket(), transaction, now);
        return floor != null
                        && kept.readAt().isAfter(floor)
                        && (!policy.fences() || copy.wasCurrentAt(transaction.began()))
                ? kept.value().instance()
                : null;
    }

    /** Whether a fill would most likely find the entry in Redis already. */
    boolean seemsToHold(EntryKey key) {
        long now = System.nanoTime();
        Copy copy = copies.hit(key, now);
        if (copy == null || !(copy.value() instanceof Kept kept)) {
            return false;
        }
        Stamp floor = store.floors.lastKnown(kept.bucket(), now);
        return floor != null && kept.readAt().isAfter(floor);
    }

    private @Nullable Object getSlowly(EntryKey key, Transaction transaction) {
        Address address = layout.addressOf(key);
        if (address == null) {
            return null;
        }
        byte[] own = transaction.unsentFill(address);
        Retained value =
                own != null ? layout.valueIn(own) : transaction.prefetch().get(this, key, address);
        return value == null ? null : value.instance();
    }

    /** Reads entries and their buckets in one round trip. The result has a null for each entry that is not current. */
    Map<EntryKey, @Nullable Retained> fetch(Map<EntryKey, Address> wanted) {
        List<Read> reads = new ArrayList<>();
        Map<Bucket, Floors.Reading> buckets = new HashMap<>();
        try {
            for (Address address : wanted.values()) {
                Fill fill = store.scripts.keepsNearby(policy) ? store.near.beginFill(address.key()) : null;
                reads.add(entries.read(address.key(), false, fill, null));
                buckets.computeIfAbsent(address.bucket(), store.floors::read);
            }
            entries.readAll(
                            reads,
                            buckets.values().stream()
                                    .map(reading -> reading.request)
                                    .toList())
                    .await();
            Map<EntryKey, @Nullable Retained> found = new HashMap<>();
            Iterator<Read> answers = reads.iterator();
            wanted.forEach((key, address) -> {
                Stamp floor = requireNonNull(buckets.get(address.bucket())).floor();
                found.put(key, accept(key, address, answers.next(), floor));
            });
            return found;
        } finally {
            buckets.values().forEach(Floors.Reading::close);
            for (Read read : reads) {
                if (read.observation() instanceof Fill fill) {
                    fill.close();
                }
            }
        }
    }

    private @Nullable Retained accept(EntryKey key, Address address, Read read, @Nullable Stamp floor) {
        byte[] stored;
        try {
            stored = read.stored();
        } catch (javax.cache.CacheException e) {
            Failures.ofRead(e, policy);
            return null;
        }
        Stamp readAt = layout.readAt(stored);
        if (stored == null || readAt == null || floor == null || !readAt.isAfter(floor)) {
            return null;
        }
        Retained value = layout.valueIn(stored);
        if (value == null) {
            // Or no fill would replace it: to Redis it looks current.
            store.router.submit(entries.write(WriteOrder.drop(address.key()), false, null));
        } else if (read.observation() instanceof Fill fill && fill.isValid()) {
            copies.keep(
                    fill,
                    new Retained(key, null, layout.heapBytesOf(key, address)),
                    new Retained(new Kept(address.bucket(), readAt, value), null, KEPT_BYTES + value.heapBytes()));
        }
        return value;
    }

    public Scope entry(EntryKey key) {
        return changes -> addressOf(key).ifPresent(changes::add);
    }

    /** The entries of every tenant with this key's id, and some others. */
    public Scope entryOfEveryTenant(EntryKey key) {
        return changes -> addressOf(key).map(Address::bucket).ifPresent(changes::add);
    }

    public Scope everything() {
        return changes -> layout.buckets.forEach(changes::add);
    }

    private Optional<Address> addressOf(EntryKey key) {
        return Optional.ofNullable(layout.addressOf(key));
    }

    @Override
    public void close() {
        copies.close();
    }
}
