package io.redjay.tck.model;

import static io.redjay.tck.model.Script.Move.EXISTS;
import static io.redjay.tck.model.Script.Move.FAIL;
import static io.redjay.tck.model.Script.Move.GET;
import static io.redjay.tck.model.Script.Move.REMOVE;
import static io.redjay.tck.model.Script.Move.SET;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws steps. Keys and values are few, so that calls meet each other's entries. */
final class Steps {
    static final int KEYS = 4;

    private Steps() {}

    static Step draw(Random random) {
        // Processors have the most ways to go wrong, and puts keep the cache from running empty.
        Operation operation = random.nextInt(3) == 0
                ? oneOf(random, Operation.INVOKE, Operation.INVOKE_ALL, Operation.PUT_ALL)
                : oneOf(random, Operation.values());
        Map<Integer, String> entries = new HashMap<>();
        for (int draws = random.nextInt(KEYS + 2); draws > 0; draws--) {
            entries.put(random.nextInt(KEYS), value(random));
        }
        List<Script.Move> script = new ArrayList<>();
        for (int moves = random.nextInt(5); moves > 0; moves--) {
            script.add(random.nextInt(20) == 0 ? FAIL : oneOf(random, EXISTS, GET, SET, REMOVE));
        }
        return new Step(
                operation, random.nextInt(KEYS), value(random), value(random), entries, script, Weather.draw(random));
    }

    @SafeVarargs
    static <T> T oneOf(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String value(Random random) {
        return oneOf(random, "a", "b");
    }
}
