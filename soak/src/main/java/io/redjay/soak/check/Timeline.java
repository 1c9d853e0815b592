package io.redjay.soak.check;

import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Versions in the order of one of their times, with the running maximum of another, their rank. Each question is a
 * binary search, and may leave one version out, so the runner-up is kept too.
 */
final class Timeline {
    private final Version[] versions;
    private final ToLongFunction<Version> time;
    private final ToLongFunction<Version> rank;
    private final @Nullable Version[] highest;
    private final @Nullable Version[] runnerUp;

    Timeline(Stream<Version> unsorted, ToLongFunction<Version> time, ToLongFunction<Version> rank) {
        this.versions = unsorted.sorted(Comparator.comparingLong(time)).toArray(Version[]::new);
        this.time = time;
        this.rank = rank;
        this.highest = new Version[versions.length];
        this.runnerUp = new Version[versions.length];
        Version first = null;
        Version second = null;
        for (int i = 0; i < versions.length; i++) {
            if (rankOf(versions[i]) > rankOf(first)) {
                second = first;
                first = versions[i];
            } else if (rankOf(versions[i]) > rankOf(second)) {
                second = versions[i];
            }
            highest[i] = first;
            runnerUp[i] = second;
        }
    }

    /** The version of highest rank among those whose time is before the limit. */
    @Nullable
    Version highestBefore(long limit, @Nullable Version except) {
        int count = firstWhere(i -> time.applyAsLong(versions[i]) >= limit);
        return count == 0 ? null : highestUpTo(count - 1, except);
    }

    /** The earliest version whose rank is above the limit. */
    @Nullable
    Version firstAbove(long limit, @Nullable Version except) {
        int index = firstWhere(i -> rankOf(highestUpTo(i, except)) > limit);
        return index == versions.length ? null : versions[index];
    }

    private @Nullable Version highestUpTo(int index, @Nullable Version except) {
        return highest[index] == except ? runnerUp[index] : highest[index];
    }

    private long rankOf(@Nullable Version version) {
        return version == null ? Long.MIN_VALUE : rank.applyAsLong(version);
    }

    private int firstWhere(IntPredicate holdsFromThereOn) {
        int low = 0;
        int high = versions.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holdsFromThereOn.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
