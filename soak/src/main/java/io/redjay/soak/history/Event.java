package io.redjay.soak.history;

import org.jspecify.annotations.Nullable;

/**
 * What one call did with one key. No two writes have the same value, so a read names the write that it saw.
 *
 * @param start in microseconds, like {@code end}
 * @param saw a value's number, or one of the constants. If the outcome is unknown, what the call saw should it have been
 *     applied. If a comparison was refused, the value that it did not find
 * @param wrote a value's number, {@link #ABSENT} for a removal, or {@link #NOTHING}
 * @param note the words of an exception, or empty
 */
public record Event(
        int jvm,
        Call call,
        @Nullable Key key,
        long start,
        long end,
        Outcome outcome,
        long saw,
        long wrote,
        String note) {

    public static final long NOTHING = 0;
    public static final long ABSENT = -1;
    /** Some value, of which the call does not tell. */
    public static final long PRESENT = -2;
    /** Something that is not a value of this key. */
    public static final long GARBAGE = -3;

    static Event parse(String line) {
        String[] words = line.split(" ", 9);
        return new Event(
                Integer.parseInt(words[2].substring("jvm".length())),
                Call.valueOf(words[3]),
                words[4].equals("-") ? null : Key.parse(words[4]),
                Long.parseLong(words[0]),
                Long.parseLong(words[1]),
                Outcome.valueOf(words[5]),
                number(words[6].substring("saw=".length())),
                number(words[7].substring("wrote=".length())),
                words.length > 8 ? words[8].intern() : "");
    }

    private static long number(String word) {
        return switch (word) {
            case "-" -> NOTHING;
            case "absent" -> ABSENT;
            case "present" -> PRESENT;
            case "garbage" -> GARBAGE;
            default -> Long.parseLong(word);
        };
    }

    private static String word(long value) {
        if (value > 0) {
            return Long.toString(value);
        }
        return value == NOTHING ? "-" : value == ABSENT ? "absent" : value == PRESENT ? "present" : "garbage";
    }

    /** Returns the event's line in a history file. */
    @Override
    public String toString() {
        return start + " " + end + " jvm" + jvm + " " + call + " " + (key == null ? "-" : key) + " " + outcome + " saw="
                + word(saw) + " wrote=" + word(wrote) + (note.isEmpty() ? "" : " " + note);
    }
}
