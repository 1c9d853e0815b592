package io.redjay.internal.engine;

import io.redjay.internal.store.PlainReads;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Pending;
import java.util.List;
import java.util.Map;

/** Many reads that keep nothing nearby and ask for no life, sent as one batch. */
record PlainFetch(List<Target> targets, PlainReads reads, Coding coding, boolean outageIsMiss) {
    /** Adds to {@code seen} in the order of the targets. */
    Pending into(List<Seen> seen) {
        return reads.send().then(() -> {
            for (int i = 0; i < targets.size(); i++) {
                seen.add(isMissed(i) ? Seen.unavailable(targets.get(i)) : coding.seen(targets.get(i), reads.stored(i)));
            }
        });
    }

    /** For a caller that needs only the values. The result is how many there were. */
    Answer<Integer> valuesInto(Map<Object, Object> found) {
        // When the replies come, the targets have left the processor's cache.
        Object[] keys = new Object[targets.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = targets.get(i).key();
        }
        int[] present = {0};
        return reads.send()
                .then(() -> {
                    for (int i = 0; i < keys.length; i++) {
                        Object value = isMissed(i) ? null : coding.decode(reads.stored(i));
                        if (value != null) {
                            found.put(keys[i], value);
                            present[0]++;
                        }
                    }
                })
                .yielding(() -> present[0]);
    }

    private boolean isMissed(int position) {
        return outageIsMiss && reads.wasUnanswered(position);
    }
}
