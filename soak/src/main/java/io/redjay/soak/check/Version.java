package io.redjay.soak.check;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import org.jspecify.annotations.Nullable;

/** A state that an entry had or may have had, a value or an absence, with all that the history proves about when. */
final class Version {
    final boolean isValue;

    /** The call that wrote it, or null for the first absence, an expiry or a wipe. */
    final @Nullable Event writer;

    private final Object origin;

    /** It was not applied before this. */
    final long from;

    /** If it was applied at all, then by this time. */
    long by;

    boolean applied;

    /** It was the entry's state at this time or later. */
    long heldAt;

    /** Like {@link #heldAt}, but also on the word of near reads, which are themselves under suspicion. */
    long seenAt;

    /** The version that an atomic change made of this one. */
    @Nullable
    Version successor;

    /** A failover may have undone it, so it proves nothing and nothing is proved of it. */
    boolean mayBeLost;

    Version(Event writer, long by, boolean applied) {
        this(writer.wrote() > 0, writer, writer, writer.start(), by, applied);
    }

    /** An absence that no call made. */
    Version(Object origin, long from, long by, boolean applied) {
        this(false, null, origin, from, by, applied);
    }

    private Version(boolean isValue, @Nullable Event writer, Object origin, long from, long by, boolean applied) {
        this.isValue = isValue;
        this.writer = writer;
        this.origin = origin;
        this.from = from;
        this.by = by;
        this.applied = applied;
        this.heldAt = from;
        this.seenAt = from;
    }

    /**
     * Whatever was the entry's state after this time came after this version. A load is stored only if nothing was
     * written since it began, so it takes its place in the order then, however late it is stored.
     */
    long placedBy() {
        return writer != null && writer.call() == Call.LOAD ? writer.end() : by;
    }

    boolean isEvidence() {
        return applied && !mayBeLost;
    }

    @Override
    public String toString() {
        return origin + " (applied by " + by + ")";
    }
}
