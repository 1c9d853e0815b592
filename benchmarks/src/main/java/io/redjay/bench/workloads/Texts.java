package io.redjay.bench.workloads;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/** Generated text. */
final class Texts {
    private static final List<String> STATUSES = List.of("NEW", "PAID", "PACKED", "SHIPPED", "DELIVERED", "RETURNED");
    private static final int VOCABULARY = 2_000;

    private Texts() {}

    static String letters(Random random, int length) {
        return new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length);
    }

    /**
     * A JSON array of about this length, like a page from an API. Only the field names repeat: ids, numbers and
     * times are random, and words are as unevenly frequent as in prose. Repeated records would flatter compression.
     */
    static String json(Random random, int length) {
        List<String> words = Stream.generate(() -> letters(random, 3 + random.nextInt(7)))
                .limit(VOCABULARY)
                .toList();
        ZipfDistribution ranks = new ZipfDistribution(new Well19937c(random.nextLong()), VOCABULARY, 1);
        StringBuilder json = new StringBuilder(length + 1_000).append('[');
        while (json.length() < length) {
            String name = words.get(random.nextInt(VOCABULARY));
            json.append("{\"id\":\"")
                    .append(new UUID(random.nextLong(), random.nextLong()))
                    .append("\",\"customer\":{\"name\":\"")
                    .append(name)
                    .append("\",\"email\":\"")
                    .append(name)
                    .append(random.nextInt(100))
                    .append("@example.com\"},\"status\":\"")
                    .append(STATUSES.get(random.nextInt(STATUSES.size())))
                    .append("\",\"createdAt\":\"")
                    .append(instant(random))
                    .append("\",\"quantity\":")
                    .append(1 + random.nextInt(20))
                    .append(",\"price\":")
                    .append(random.nextInt(100_000) / 100.0)
                    .append(",\"currency\":\"EUR\",\"gift\":")
                    .append(random.nextBoolean())
                    .append(",\"note\":\"")
                    .append(Stream.generate(() -> words.get(ranks.sample() - 1))
                            .limit(3L + random.nextInt(8))
                            .collect(Collectors.joining(" ")))
                    .append("\"},");
        }
        json.setCharAt(json.length() - 1, ']');
        return json.toString();
    }

    static Instant instant(Random random) {
        return Instant.ofEpochSecond(1_700_000_000L + random.nextInt(30_000_000));
    }
}
