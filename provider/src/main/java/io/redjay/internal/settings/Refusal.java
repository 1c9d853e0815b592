package io.redjay.internal.settings;

/** Says why some input cannot be used. Unlike a library's exception, its message never holds that input. */
final class Refusal extends RuntimeException {
    private final String reason;

    Refusal(String reason) {
        super(reason);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
