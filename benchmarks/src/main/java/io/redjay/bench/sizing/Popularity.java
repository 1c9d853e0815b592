package io.redjay.bench.sizing;

import java.util.ArrayList;
import java.util.List;

/**
 * Keys that are asked for about equally often. A few hundred such groups stand for any number of keys.
 *
 * @param share the part of all requests that goes to each of them
 */
record Popularity(long keys, double share) {
    /** A group spans this part of its rank, so the first keys stand alone. */
    private static final double WIDTH = 0.05;

    /** The most popular first. */
    static List<Popularity> zipf(long keys, double skew) {
        List<Popularity> groups = new ArrayList<>();
        for (long first = 1; first <= keys; ) {
            long size = Math.min(Math.max(1, (long) (first * WIDTH)), keys - first + 1);
            groups.add(new Popularity(size, Math.pow(first + (size - 1) / 2.0, -skew)));
            first += size;
        }
        double total =
                groups.stream().mapToDouble(group -> group.keys * group.share).sum();
        return groups.stream()
                .map(group -> new Popularity(group.keys, group.share / total))
                .toList();
    }
}
