package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.CodecException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one graph while it is being read or copied.
 *
 * <p>In a cycle, an element of a set may be unfinished when the set is, and would be filed under the wrong hash.
 * So there, containers that look at their elements are filled last.
 */
final class Assembly {
    private final boolean cyclic;
    private final List<@Nullable Object> objects = new ArrayList<>();
    private final List<Runnable> fills;
    private final List<BooleanSupplier> checks;
    private int filled;

    Assembly(boolean cyclic) {
        this.cyclic = cyclic;
        this.fills = cyclic ? new ArrayList<>() : List.of();
        this.checks = cyclic ? new ArrayList<>() : List.of();
    }

    /** Numbers the next object, before it exists. */
    int begin() {
        objects.add(null);
        return objects.size() - 1;
    }

    /** Makes the object last begun available to its own parts. */
    void created(Object instance) {
        created(current(), instance);
    }

    void created(int number, Object instance) {
        if (cyclic) {
            objects.set(number, instance);
        }
    }

    /** Returns the number of the object last begun. */
    int current() {
        return objects.size() - 1;
    }

    Object end(int number, Object instance) {
        objects.set(number, instance);
        return instance;
    }

    Object get(long number) {
        Object instance = number >= 0 && number < objects.size() ? objects.get((int) number) : null;
        if (instance == null) {
            throw CodecException.corrupt();
        }
        return instance;
    }

    boolean isCyclic() {
        return cyclic;
    }

    /** Puts off a fill, which must start by clearing its container. */
    void defer(Runnable fill) {
        fills.add(fill);
    }

    /** Asks at the end whether an immutable container, which could not wait, still finds its elements. */
    void verify(BooleanSupplier check) {
        checks.add(check);
    }

    /** Fills what was put off, because a constructor or a hook is about to look. */
    void catchUp() {
        while (filled < fills.size()) {
            fills.get(filled++).run();
        }
    }

    void finish() {
        if (cyclic) {
            filled = 0;
            catchUp();
            if (!checks.stream().allMatch(BooleanSupplier::getAsBoolean)) {
                throw new CodecException("it has an immutable set or map whose keys hash an object that contains it;"
                        + " use a HashSet or HashMap there");
            }
        }
    }
}
