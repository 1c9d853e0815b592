package io.redjay.internal.settings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a mistyped key was meant to be. */
final class Spelling {
    private static final int TYPO = 2;

    private Spelling() {}

    /** Returns the right key that is nearest to an unknown one under {@code redjay}. */
    static String nearest(Key key) {
        List<String> parts = Key.split(key.toString().replace("...", ""));
        List<String> written = parts.subList(1, parts.size());
        List<Guess> guesses = new ArrayList<>();
        // Longer endings come first and win ties: near_cache.enabled is one setting, not a cache and a setting.
        for (int start = 0; start < Math.max(1, written.size()); start++) {
            String ending = String.join(".", written.subList(start, written.size()));
            for (Setting<?> setting : Setting.PER_MANAGER) {
                guesses.add(new Guess(setting.name(), unlikeness(ending, setting.name())));
            }
            String scope = scope(written.subList(0, start));
            for (Setting<?> setting : Setting.PER_CACHE) {
                guesses.add(new Guess(scope + "." + setting.name(), unlikeness(ending, setting.name())));
            }
        }
        Guess best = guesses.stream()
                .min(Comparator.comparingDouble(Guess::unlikeness))
                .orElseThrow();
        return Key.ROOT + "." + best.key();
    }

    static boolean resembles(String written, String right) {
        return distance(written, right) <= TYPO;
    }

    /** Repairs what stands between {@code redjay} and a per-cache setting. */
    private static String scope(List<String> written) {
        if (written.isEmpty() || (written.size() == 1 && resembles(written.get(0), Key.DEFAULTS))) {
            return Key.DEFAULTS;
        }
        boolean inSection = resembles(written.get(0), Key.CACHES) || resembles(written.get(0), Key.DEFAULTS);
        List<String> name = inSection ? written.subList(1, written.size()) : written;
        return Key.CACHES + "." + (name.isEmpty() ? "NAME" : String.join(".", name));
    }

    /** Relative to the length, or the shortest name would be nearest to everything. */
    private static double unlikeness(String written, String right) {
        return (double) distance(written, right) / Math.max(written.length(), right.length());
    }

    /** Levenshtein's distance, ignoring case. */
    private static int distance(String written, String right) {
        String lower = written.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, right.length()).toArray();
        for (int i = 0; i < lower.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (lower.charAt(i) == right.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[right.length()];
    }

    private record Guess(String key, double unlikeness) {}
}
