package io.redjay.internal.codec.types;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where a refused class sits in a graph. It runs after the refusal, so that writers need not track paths. */
public final class FieldPath {
    private static final int MAX_OBJECTS = 100_000;

    private record Step(Object object, @Nullable Step from, String label) {
        String path() {
            StringBuilder path = new StringBuilder();
            for (Step step = this; step != null; step = step.from) {
                path.insert(0, step.label);
            }
            return path.toString();
        }
    }

    private final Queue<Step> queue = new ArrayDeque<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final ClassPolicy classes;

    private FieldPath(ClassPolicy classes) {
        this.classes = classes;
    }

    /** Returns the shortest path, like {@code Order.lines[2].worker}, to an instance of the class below the root. */
    public static Optional<String> find(Object root, String className, ClassPolicy classes) {
        FieldPath search = new FieldPath(classes);
        search.add(root, null, root.getClass().getSimpleName());
        for (Step step = search.queue.poll(); step != null; step = search.queue.poll()) {
            Class<?> type = step.object.getClass();
            if (type.getName().equals(className) || LazyProxies.isReplacedBy(type, className)) {
                return step.from == null ? Optional.empty() : Optional.of(step.path());
            }
            search.expand(step);
        }
        return Optional.empty();
    }

    private void expand(Step step) {
        // Only the JDK's containers are iterated: another may be lazy, and go to a database.
        boolean jdk = ClassPolicy.isJdk(step.object.getClass());
        if (step.object instanceof Object[] array) {
            addAll(Arrays.asList(array), step, "");
        } else if (jdk && step.object instanceof Collection<?> elements) {
            addAll(elements, step, "");
        } else if (jdk && step.object instanceof Map<?, ?> map) {
            addAll(map.keySet(), step, ".keys");
            addAll(map.values(), step, ".values");
        } else if (step.object instanceof Optional<?> optional) {
            add(optional.orElse(null), step, ".get()");
        } else {
            for (Field field : classes.layout(step.object.getClass()).storedFields()) {
                try {
                    add(field.get(step.object), step, "." + field.getName());
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException("A layout holds only accessible fields", e);
                }
            }
        }
    }

    private void addAll(Collection<?> elements, Step from, String label) {
        int index = 0;
        for (Object element : elements) {
            add(element, from, label + "[" + index++ + "]");
        }
    }

    private void add(@Nullable Object object, @Nullable Step from, String label) {
        if (object != null && seen.size() < MAX_OBJECTS && seen.add(object)) {
            queue.add(new Step(object, from, label));
        }
    }
}
