package io.redjay.internal.codec.types;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** The JDK's collections that are windows on something else, such as sub-lists. What they show is what is stored. */
public final class Windows {
    private static final Set<Class<?>> KEY_SETS = Set.of(
            new HashMap<>().keySet().getClass(), new LinkedHashMap<>().keySet().getClass());

    private Windows() {}

    /** Returns whether an instance is stored as an {@code ArrayList}. */
    public static boolean isList(Class<?> type) {
        return List.class.isAssignableFrom(type)
                && !Serializable.class.isAssignableFrom(type)
                && ClassPolicy.isJdk(type);
    }

    /** Returns whether an instance is stored as a {@code LinkedHashSet}. */
    public static boolean isSet(Class<?> type) {
        return KEY_SETS.contains(type);
    }
}
