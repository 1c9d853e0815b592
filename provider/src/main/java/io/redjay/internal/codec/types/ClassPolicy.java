package io.redjay.internal.codec.types;

import java.io.ObjectInputFilter;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cache's view of classes: which it may build, and what their names mean.
 *
 * <p>What is known about a class is kept here, never in a static or a {@link ClassValue}, so that dropping the
 * cache releases the class loader.
 */
public final class ClassPolicy {
    private static final Map<String, Class<?>> PRIMITIVES = Stream.of(
                    boolean.class,
                    byte.class,
                    short.class,
                    char.class,
                    int.class,
                    long.class,
                    float.class,
                    double.class)
            .collect(Collectors.toUnmodifiableMap(Class::getName, type -> type));

    /** What frameworks put around an application's keys and values. Their contents are checked like any other. */
    private static final Set<String> WRAPPERS = Set.of(
            "io.redjay.annotations.MethodKey",
            "org.springframework.cache.interceptor.SimpleKey",
            "org.springframework.cache.support.NullValue");

    private final ClassLoader loader;
    private final List<String> allowed;
    private final List<String> immutable;
    private final Map<String, Class<?>> resolved = new ConcurrentHashMap<>(PRIMITIVES);
    private final Map<Class<?>, Layout> layouts = new ConcurrentHashMap<>();

    /** Takes the {@code allowed-classes} setting, and the names of the types declared immutable. */
    public ClassPolicy(ClassLoader loader, List<String> allowed, List<String> immutable) {
        this.loader = loader;
        this.allowed = allowed.stream()
                .map(name -> name.replaceFirst("\\.\\*{0,2}$", ""))
                .toList();
        this.immutable = List.copyOf(immutable);
    }

    /** Returns the allowed class of a stored name, without initialising it. */
    public Class<?> resolve(String name) {
        Class<?> type = resolved.get(name);
        if (type == null) {
            try {
                type = Class.forName(name, false, loader);
            } catch (ClassNotFoundException | LinkageError e) {
                throw new CodecException(name, "is not visible to the cache manager's class loader");
            }
            requireAllowed(type);
            resolved.put(name, type);
        }
        return type;
    }

    /** Throws unless the name of the class leads {@link #resolve} back to it. */
    public void requireResolvable(Class<?> type) {
        if (type.isHidden()) {
            throw new CodecException(type, "is a lambda; use an enum or a named class, or make the field transient");
        }
        if (Proxy.isProxyClass(type) || type.getName().contains("CGLIB$$")) {
            throw new CodecException(type, "is a dynamic proxy; store the data behind it");
        }
        if (resolve(type.getName()) != type) {
            throw new CodecException(
                    type, "is another class in the cache manager's class loader; get the manager for this loader");
        }
    }

    /** Returns whether {@link #requireResolvable} passes. */
    public boolean isResolvable(Class<?> type) {
        try {
            requireResolvable(type);
            return true;
        } catch (CodecException refused) {
            return false;
        }
    }

    /** Returns whether the user promised that instances of the class never change. */
    public boolean isDeclaredImmutable(Class<?> type) {
        return !immutable.isEmpty()
                && (immutable.contains(type.getName())
                        || (type.getCanonicalName() != null && immutable.contains(type.getCanonicalName())));
    }

    /** Returns the fields of the class. */
    public Layout layout(Class<?> type) {
        Layout layout = layouts.get(type);
        if (layout == null) {
            // Not computeIfAbsent: this can run the class's initialiser, which may use the cache.
            layout = new Layout(type);
            layouts.put(type, layout);
        }
        return layout;
    }

    /** Returns whether the class belongs to the JDK, whose fields are closed to reflection. */
    public static boolean isJdk(Class<?> type) {
        String module = type.getModule().getName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk.")) && !Proxy.isProxyClass(type);
    }

    /** Returns whether a field of this declared type can only hold what is never stored, such as a thread. */
    static boolean isNeverData(Class<?> declared) {
        return !declared.isPrimitive() && !declared.isArray() && DefaultFilter.objection(declared) != null;
    }

    /** Returns the filter that the JVM would give to a new {@code ObjectInputStream}. */
    public static @Nullable ObjectInputFilter jvmFilter() {
        return ObjectInputFilter.Config.getSerialFilterFactory()
                .apply(null, ObjectInputFilter.Config.getSerialFilter());
    }

    /** Throws if the JVM's filter rejects the class. */
    public static void requirePassesJvmFilter(Class<?> type) {
        consult(jvmFilter(), new ReadStep(type, -1, 1, 1, 0));
    }

    /** Throws if the JVM's filter rejects the next step of reading. */
    public static void consult(@Nullable ObjectInputFilter jvmFilter, ObjectInputFilter.FilterInfo step) {
        ObjectInputFilter.Status status =
                jvmFilter == null ? ObjectInputFilter.Status.UNDECIDED : jvmFilter.checkInput(step);
        if (status == null || status == ObjectInputFilter.Status.REJECTED) {
            String predicate = "is rejected by the JVM's serial filter (jdk.serialFilter)";
            Class<?> type = step.serialClass();
            throw type == null ? new CodecException("it " + predicate) : new CodecException(type, predicate);
        }
    }

    private void requireAllowed(Class<?> type) {
        if (type.isArray()) {
            requireAllowed(type.getComponentType());
            return;
        }
        String name = type.getName();
        if (type.isPrimitive() || allowed.contains(name) || WRAPPERS.contains(name)) {
            return;
        }
        String objection = DefaultFilter.objection(type);
        if (objection != null) {
            throw new CodecException(
                    type,
                    objection + "; leave it out (a field can be transient), or name this class in allowed-classes");
        }
        if (!allowed.isEmpty()
                && !isJdk(type)
                && allowed.stream().noneMatch(entry -> name.startsWith(entry + ".") || name.startsWith(entry + "$"))) {
            throw new CodecException(type, "is not in allowed-classes; add it, or its package");
        }
    }
}
