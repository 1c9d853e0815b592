package io.redjay.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** How a figure is written: three significant digits, and the suffix that suits its size. */
public enum Unit {
    COUNT("", "k", "M", "G"),
    NANOSECONDS(" ns", " µs", " ms", " s"),
    BYTES(" B", " kB", " MB", " GB", " TB"),
    TIMES("x"),
    PERCENT("%");

    /** Each is a thousand of the one before. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> suffixes;

    Unit(String... suffixes) {
        this.suffixes = List.of(suffixes);
    }

    public String of(double value) {
        int step = 0;
        for (; value >= 999.5 && step < suffixes.size() - 1; step++) {
            value /= 1000;
        }
        return digits(value) + suffixes.get(step);
    }

    static String digits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
