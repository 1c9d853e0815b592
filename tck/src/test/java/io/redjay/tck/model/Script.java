package io.redjay.tck.model;

import java.util.ArrayList;
import java.util.List;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;

/** An entry processor that makes its moves in turn, and returns what it saw, or null if it did not look. */
record Script(List<Move> moves) implements EntryProcessor<Integer, String, List<Object>> {
    enum Move {
        EXISTS,
        GET,
        SET,
        REMOVE,
        FAIL
    }

    @Override
    public List<Object> process(MutableEntry<Integer, String> entry, Object... arguments) {
        List<Object> seen = new ArrayList<>();
        for (Move move : moves) {
            switch (move) {
                case EXISTS -> seen.add(entry.exists());
                case GET -> seen.add(entry.getValue());
                case SET -> entry.setValue((String) arguments[0]);
                case REMOVE -> entry.remove();
                case FAIL -> throw new World.Trouble();
            }
        }
        return seen.isEmpty() ? null : seen;
    }
}
