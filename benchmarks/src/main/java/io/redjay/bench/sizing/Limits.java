package io.redjay.bench.sizing;

import java.math.BigDecimal;

/** Refuses input that the model has no answer for. */
final class Limits {
    private Limits() {}

    static void check(String option, double value, double least, double most) {
        require(value >= least && value <= most, option + " must be between " + plain(least) + " and " + plain(most));
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
