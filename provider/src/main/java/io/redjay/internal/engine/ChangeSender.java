package io.redjay.internal.engine;

import io.redjay.internal.engine.Operation.Condition;
import io.redjay.internal.events.CacheEvents;
import io.redjay.internal.events.Ticket;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.BlindWrites;
import io.redjay.internal.store.Guard;
import io.redjay.internal.store.Life;
import io.redjay.internal.store.Origin;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.StoredEvent;
import io.redjay.internal.store.Write;
import io.redjay.internal.store.WriteOrder;
import io.redjay.internal.store.WriteOrder.Report;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.cache.CacheException;

/** One attempt at some changes: gives each its expiry, lock and audience, sends them together, and reads the answers. */
final class ChangeSender {
    private static final Expiry.Lives REMOVAL = new Expiry.Lives(Life.NONE, Life.NONE, Life.FOREVER);

    private final Tiers tiers;
    private final Coding coding;
    private final Expiry expiry;
    private final KeyLocks locks;
    private final Statistics statistics;
    private final CacheEvents<?, ?> events;

    ChangeSender(
            Tiers tiers,
            Coding coding,
            Expiry expiry,
            KeyLocks locks,
            Statistics statistics,
            CacheEvents<?, ?> events) {
        this.tiers = tiers;
        this.coding = coding;
        this.expiry = expiry;
        this.locks = locks;
        this.statistics = statistics;
        this.events = events;
    }

    /** @param guarded false once the store of record has the change, which the cache must then follow */
    Pending send(List<Change> changes, boolean guarded) {
        return changes.isEmpty() ? Pending.DONE : events.withAudience(audience -> send(changes, guarded, audience));
    }

    /** Whether a plain command would do for this change, if nobody listens. */
    boolean isBlind(Change change) {
        return order(change, change.guard(), Audience.NOBODY).isBlind();
    }

    /** For an edit like one that {@link #isBlind}: whether its own key asks for no more. */
    boolean staysBlind(Edit edit) {
        return locks.tokenHeldFor(edit.id()) == null && !tiers.readsBack(edit.key(), edit.id());
    }

    /** Whether {@link #staysBlind} need not be asked. */
    boolean allStayBlind() {
        return !locks.anyInUse() && !tiers.fills();
    }

    Answer<BlindWrites> sendBlindly(List<Edit> edits) {
        return tiers.writeBlindly(edits, () -> expiry.forWrite(null, Life.KEEP).create());
    }

    private Pending send(List<Change> changes, boolean guarded, int audience) {
        List<Tiers.Update> updates = new ArrayList<>(changes.size());
        for (Change change : changes) {
            WriteOrder order = order(change, guarded ? change.guard() : Guard.ANY, audience);
            updates.add(new Tiers.Update(change.target, order, change.keepNearby));
        }
        List<Write> writes = new ArrayList<>(changes.size());
        return tiers.write(updates, writes).thenBegin(() -> conclude(changes, writes, audience));
    }

    private Pending conclude(List<Change> changes, List<Write> writes, int audience) {
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            try {
                interpret(change, writes.get(i));
            } catch (CacheException e) {
                change.fail(e);
            }
            settleTicket(change, writes.get(i));
        }
        return (audience & Audience.EXPIRY) == 0 ? Pending.DONE : events.expectExpiry(livesGranted(changes, writes));
    }

    private WriteOrder order(Change change, Guard guard, int audience) {
        Expiry.Lives lives = change.value == null ? REMOVAL : expiry.forWrite(change.seen, change.life);
        Ticket ticket = audience == Audience.NOBODY ? null : events.issueTicket(change.target.id());
        change.ticket = ticket;

        Report report = change.operation.report;
        if (ticket != null && (audience & Audience.OLD_VALUES) != 0) {
            // The caller may have to deliver the event itself.
            report = Report.VALUE;
        } else if (report == Report.NOTHING && change.value == null && statistics.isEnabled()) {
            report = Report.EXISTENCE;
        }

        String token = locks.tokenHeldFor(change.target.id());
        // A lease already keeps others out, and the lock's holder may be about to take it over.
        if (token == null && !change.holdsLease()) {
            token = WriteOrder.NOT_HOLDING;
        }
        return new WriteOrder(
                change.target.id(),
                guard,
                change.encoded,
                report,
                lives.create(),
                lives.update(),
                lives.ceiling(),
                token,
                audience,
                ticket == null ? Origin.NOBODY : ticket.origin());
    }

    private void interpret(Change change, Write write) {
        Write.Status status = write.status();
        change.lockedOut = status == Write.Status.LOCKED_OUT;
        change.lostToBlindWrite = status == Write.Status.GUARD_FAILED_UNDER_LOCK;
        switch (status) {
            case WAS_ABSENT -> change.applied(false, write.order().createLife() == Life.NONE);
            case WAS_PRESENT -> {
                boolean readable = change.seen == null || change.seen.isPresent();
                if (change.operation.report == Report.VALUE) {
                    change.prior = coding.decode(write.prior());
                    readable = change.prior != null;
                }
                change.applied(readable, false);
            }
            case GUARD_FAILED, GUARD_FAILED_UNDER_LOCK -> change.consider(coding.seen(change.target, write.prior()));
            case LOCKED_OUT -> {
                if (change.operation.condition == Condition.UNCHANGED
                        && write.order().guard() != Guard.ANY) {
                    change.reject();
                }
            }
        }
    }

    private void settleTicket(Change change, Write write) {
        Ticket ticket = change.ticket;
        if (ticket == null) {
            return;
        }
        change.event = write.succeeded() ? StoredEvent.of(write) : null;
        if (!write.succeeded()) {
            events.abandon(ticket);
        } else if (change.event == null) {
            events.cancel(ticket);
        }
    }

    private static Map<RedisKey, Long> livesGranted(List<Change> changes, List<Write> writes) {
        Map<RedisKey, Long> lives = new HashMap<>();
        for (int i = 0; i < changes.size(); i++) {
            if (changes.get(i).storedValue()) {
                WriteOrder order = writes.get(i).order();
                long life =
                        writes.get(i).status() == Write.Status.WAS_PRESENT ? order.updateLife() : order.createLife();
                if (life > 0) {
                    lives.put(order.key(), life);
                }
            }
        }
        return lives;
    }
}
