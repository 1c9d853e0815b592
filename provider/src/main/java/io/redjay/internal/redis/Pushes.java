package io.redjay.internal.redis;

import java.util.List;

/** Reads RESP3 push messages. */
final class Pushes {
    private Pushes() {}

    /** Returns false for the pushes that stand in for a command's reply. */
    static boolean deliver(List<?> push, PushListener listener) {
        switch (Request.text(push.get(0))) {
            case "invalidate" -> {
                if (push.get(1) instanceof List<?> keys) {
                    keys.forEach(key -> listener.invalidated(Request.bytes(key)));
                } else {
                    listener.flushed();
                }
            }
            case "message", "smessage" -> listener.published(Request.bytes(push.get(1)), Request.bytes(push.get(2)));
            case "subscribe", "unsubscribe" -> {
                return false;
            }
            default -> {}
        }
        return true;
    }
}
