package io.redjay.soak.history;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A line of the fault log: what the nemesis did to some keys for a while, in microseconds.
 *
 * @param jvm the one JVM that it hit, or {@link #EVERY_JVM}
 */
public record Window(Kind kind, long from, long until, int jvm, Set<Key> keys, String fault) {
    public static final int EVERY_JVM = -1;

    public enum Kind {
        /** A whole fault, until the network holds nothing back. It excuses nothing. */
        FAULT,
        /** A planned change of the cluster, which no caller may notice. */
        PLANNED,
        /** Calls may fail and reads may miss. */
        OUTAGE,
        /** Redis's first limit: a write that was applied in this time may be lost. */
        LOSS,
        /** Redis's second limit: a primary that has been replaced may still answer. */
        DEPOSED,
        /** The keys were deleted at some moment in this time. */
        WIPE,
        /** They may have been. */
        POSSIBLE_WIPE,
        /** The keys may change servers. */
        MOVE
    }

    /** A null key stands for any. */
    public boolean hits(int someJvm, @Nullable Key key) {
        return (jvm == EVERY_JVM || someJvm == EVERY_JVM || jvm == someJvm) && (key == null || keys.contains(key));
    }

    static Window parse(String line) {
        String[] words = line.split(" ", 6);
        return new Window(
                Kind.valueOf(words[2]),
                Long.parseLong(words[0]),
                Long.parseLong(words[1]),
                words[4].equals("all") ? EVERY_JVM : Integer.parseInt(words[4].substring("jvm".length())),
                words[5].equals("all")
                        ? Set.copyOf(Key.ALL)
                        : Arrays.stream(words[5].split(",", -1))
                                .filter(word -> !word.isEmpty())
                                .map(Key::parse)
                                .collect(Collectors.toSet()),
                words[3]);
    }

    /** Returns the window's line in the fault log. */
    @Override
    public String toString() {
        String which = keys.size() == Key.ALL.size()
                ? "all"
                : keys.stream().map(Key::toString).sorted().collect(Collectors.joining(","));
        return from + " " + until + " " + kind + " " + fault + " " + (jvm == EVERY_JVM ? "all" : "jvm" + jvm) + " "
                + which;
    }
}
