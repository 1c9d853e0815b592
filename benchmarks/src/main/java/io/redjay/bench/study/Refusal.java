package io.redjay.bench.study;

/** Something that the user can put right. The message names the cause and the remedy, and is shown alone. */
public final class Refusal extends RuntimeException {
    public Refusal(String message) {
        super(message);
    }

    public static void unless(boolean condition, String message) {
        if (!condition) {
            throw new Refusal(message);
        }
    }
}
