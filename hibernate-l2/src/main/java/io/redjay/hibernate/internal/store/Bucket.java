package io.redjay.hibernate.internal.store;

import io.redjay.internal.store.RedisKey;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A key that says when all of some entries, or a table, last changed. It shares their slot. */
final class Bucket {
    static final byte[] NO_LEDGER = {};

    final RedisKey key;
    final int slot;

    /** The key of the hash that says the same of each cell of entries. */
    final byte[] ledger;

    final Policy policy;

    /** How many changes Redis has missed, and for how many of them it has been made to drop the bucket's data. */
    final AtomicLong missed = new AtomicLong();

    final AtomicLong madeGood = new AtomicLong();
    final AtomicBoolean isBeingMadeGood = new AtomicBoolean();

    /** A hint: whether the last transaction whose first read was here went on to other primaries. */
    boolean leadsElsewhere;

    Bucket(byte[] key, byte[] ledger, Policy policy) {
        this.key = new RedisKey(key);
        this.slot = this.key.slot();
        this.ledger = ledger;
        this.policy = policy;
    }

    boolean isTable() {
        return ledger.length == 0;
    }

    boolean isInArrears() {
        return madeGood.get() < missed.get();
    }
}
