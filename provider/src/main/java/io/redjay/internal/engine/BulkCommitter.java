package io.redjay.internal.engine;

import io.redjay.internal.events.CacheEvents;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.BlindWrites;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import javax.cache.CacheException;

/**
 * Commits the parts of a bulk call. Edits for which a plain command does all leave as one batch. Any other, and any that
 * fails, is the {@link Committer}'s as a change.
 */
final class BulkCommitter {
    private final Committer committer;
    private final ChangeSender sender;
    private final Coding coding;
    private final CacheEvents<?, ?> events;

    BulkCommitter(Committer committer, ChangeSender sender, Coding coding, CacheEvents<?, ?> events) {
        this.committer = committer;
        this.sender = sender;
        this.coding = coding;
        this.events = events;
    }

    /** Takes puts alone or removals alone, and throws the first failure. */
    Pending commit(List<Edit> edits) {
        boolean mayBeBlind = edits.size() > 1
                && committer.sendsAtOnce()
                && !events.seemsHeard()
                && sender.isBlind(edits.getFirst().toChange(coding));
        if (!mayBeBlind) {
            return commitAsChanges(edits);
        }
        return events.withAudience(
                audience -> audience == Audience.NOBODY ? commitMostlyBlindly(edits) : commitAsChanges(edits));
    }

    private Pending commitAsChanges(List<Edit> edits) {
        return edits.isEmpty() ? Pending.DONE : committer.commit(changes(edits), true);
    }

    private Pending commitMostlyBlindly(List<Edit> edits) {
        if (sender.allStayBlind()) {
            return commitBlindly(edits);
        }
        List<Edit> blind = new ArrayList<>(edits.size());
        List<Edit> others = new ArrayList<>();
        edits.forEach(edit -> (sender.staysBlind(edit) ? blind : others).add(edit));
        Pending batch = commitBlindly(blind);
        Pending rest = Pending.begin(() -> commitAsChanges(others));
        return batch.alwaysBegin(() -> rest);
    }

    private Pending commitBlindly(List<Edit> edits) {
        long startedAt = System.nanoTime();
        Answer<BlindWrites> writes = sender.sendBlindly(edits);
        return writes.thenBegin(() -> conclude(edits, writes.value(), startedAt));
    }

    private Pending conclude(List<Edit> sent, BlindWrites writes, long startedAt) {
        if (writes.failedRequests().isEmpty()) {
            committer.reportApplied(sent, startedAt);
            return Pending.DONE;
        }
        List<Change> changes = changes(sent);
        for (int i = 0; i < changes.size(); i++) {
            try {
                writes.reply(i);
                changes.get(i).applied(false, false);
            } catch (CacheException e) {
                changes.get(i).fail(e);
            }
        }
        return committer.conclude(changes, true, startedAt);
    }

    private List<Change> changes(List<Edit> edits) {
        return edits.stream().map(edit -> edit.toChange(coding)).toList();
    }
}
