package io.redjay.internal.redis;

import java.util.List;

/** Several commands of one kind and slot, sent as the multi-key command that takes all their arguments. */
public final class Merged extends Request {
    private final List<? extends Request> parts;

    public Merged(byte[] verb, List<? extends Request> parts) {
        super(parts.get(0).slot, parts.get(0).lane, parts.get(0).retry, join(verb, parts));
        this.parts = parts;
    }

    /**
     * Gives each part its share of the outcome. Returns the parts that must be sent one by one after all, because
     * their slot is migrating and the keys lie on two servers.
     */
    public List<? extends Request> settleParts() {
        if (failedWith("TRYAGAIN")) {
            return parts;
        }
        Object outcome = outcome();
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).finish(outcome instanceof List<?> replies ? replies.get(i) : outcome);
        }
        return List.of();
    }

    private static Command join(byte[] verb, List<? extends Request> parts) {
        int each = parts.get(0).command.words().length - 1;
        byte[][] words = new byte[1 + each * parts.size()][];
        words[0] = verb;
        for (int i = 0; i < parts.size(); i++) {
            System.arraycopy(parts.get(i).command.words(), 1, words, 1 + each * i, each);
        }
        return Command.of(words);
    }
}
