package io.redjay.bench.load;

import static io.redjay.bench.report.Unit.BYTES;

import io.redjay.bench.study.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Gets and puts of random entries, all of which are in Redis.
 *
 * @param count how many entries there are
 * @param keySize in bytes, without the prefix
 * @param hitPercent the share of the entries that a near cache may hold, and so the share of gets that it answers
 */
public record Load(int threads, long count, long keySize, long valueSize, double readPercent, double hitPercent) {
    private static final int MOST_THREADS = 1_000;
    private static final int MOST_ENTRIES = 10_000_000;
    private static final int LONGEST_KEY = 1_024;
    private static final int LARGEST_VALUE = 16 << 20;
    private static final long MOST_DATA = 2_000_000_000L;

    /** About what Redis takes for an entry, beside its key and value: the prefix, its bookkeeping, and tracking. */
    private static final int REDIS_BYTES_PER_ENTRY = 150;

    /** The same for a JVM, which has the key in a list and in its near cache. */
    private static final int HEAP_BYTES_PER_ENTRY = 400;

    /** Clients make a few copies of a value on its way. */
    private static final int COPIES_UNDER_WAY = 4;

    public Load {
        within("--threads", threads, 1, MOST_THREADS);
        within("--count", count, 1, MOST_ENTRIES);
        // A key holds its entry's number.
        within("With this count, --key-size", keySize, String.valueOf(count - 1).length(), LONGEST_KEY);
        within("--value-size", valueSize, 1, LARGEST_VALUE);
        percent("--read-share", readPercent);
        percent("--hit-rate", hitPercent);
        long data = count * (keySize + valueSize);
        Refusal.unless(
                data <= MOST_DATA,
                "That is %s of keys and values for each contender, and the most is %s. Lower --count or --value-size."
                        .formatted(BYTES.of((double) data), BYTES.of((double) MOST_DATA)));
    }

    private static void within(String option, long value, long least, long most) {
        Refusal.unless(
                value >= least && value <= most,
                String.format(Locale.ROOT, "%s must be from %,d to %,d.", option, least, most));
    }

    private static void percent(String option, double value) {
        Refusal.unless(
                value == 0 || (value >= 1 && value <= 100),
                option + " is in percent: 0, or from 1 to 100. For nine in ten, write 90.");
    }

    static Load from(List<String> words) {
        return new Load(
                Integer.parseInt(words.get(0)),
                Long.parseLong(words.get(1)),
                Long.parseLong(words.get(2)),
                Long.parseLong(words.get(3)),
                Double.parseDouble(words.get(4)),
                Double.parseDouble(words.get(5)));
    }

    List<String> words() {
        return Stream.<Object>of(threads, count, keySize, valueSize, readPercent, hitPercent)
                .map(String::valueOf)
                .toList();
    }

    /** At least one, so that even at 0% a miss pays for a fill and an eviction. */
    int nearEntries() {
        return (int) Math.max(1, Math.round(count * hitPercent / 100));
    }

    /** An estimate, for one contender. */
    long redisBytes() {
        return count * (keySize + valueSize + REDIS_BYTES_PER_ENTRY);
    }

    /** Twice what one contender keeps, which leaves the collector room. */
    int heapGib() {
        long kept = count * (2 * keySize + HEAP_BYTES_PER_ENTRY)
                + ((long) nearEntries() + (long) COPIES_UNDER_WAY * threads) * valueSize;
        return (int) Math.ceil(2 * kept / 0x1p30 + 0.5);
    }
}
