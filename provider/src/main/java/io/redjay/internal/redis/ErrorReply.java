package io.redjay.internal.redis;

/** An error line from Redis. */
public record ErrorReply(String message) {
    /** The first word, such as {@code MOVED} or {@code WRONGTYPE}. */
    public String code() {
        int space = message.indexOf(' ');
        return space < 0 ? message : message.substring(0, space);
    }
}
