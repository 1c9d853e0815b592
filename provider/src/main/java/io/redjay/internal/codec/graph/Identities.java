package io.redjay.internal.codec.graph;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers objects by identity, in the order met. The first few are searched in an array, because an object's first
 * identity hash costs more than writing it does.
 */
final class Identities {
    private static final int SEARCHED = 24;

    private final Object[] first = new Object[SEARCHED];
    private @Nullable IdentityHashMap<Object, Integer> rest;
    private int size;

    /** Returns the number of an object met before; or numbers a new one, and returns -1. */
    @SuppressWarnings("ReferenceEquality") // identity is the point
    int meet(Object object) {
        for (int i = 0, end = Math.min(size, SEARCHED); i < end; i++) {
            if (first[i] == object) {
                return i;
            }
        }
        if (size < SEARCHED) {
            first[size++] = object;
            return -1;
        }
        if (rest == null) {
            rest = new IdentityHashMap<>();
        }
        Integer known = rest.putIfAbsent(object, size);
        if (known != null) {
            return known;
        }
        size++;
        return -1;
    }

    int size() {
        return size;
    }
}
