package io.redjay.internal.codec.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Externalizable;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of a class, in an order that every JVM agrees on, and the way to make an instance from them. */
public final class Layout {
    private static final Set<String> STREAM_HOOKS = Set.of("writeObject", "readObject");

    private final Class<?> type;
    private final List<Class<?>> hierarchy = new ArrayList<>();
    private final List<Field> fields;
    private final List<Field> stored;
    private final List<Field> closedByModule;
    private final boolean open;
    private final boolean plain;
    private final boolean allFinal;
    private final boolean unserializedFields;
    private final boolean lazy;
    private final @Nullable Method readResolve;
    private final long fingerprint;
    private volatile @Nullable Constructor<?> constructor;

    Layout(Class<?> type) {
        this.type = type;
        for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
            hierarchy.add(0, c);
        }
        List<Field> all =
                hierarchy.stream().flatMap(c -> declaredFields(c).stream()).toList();
        List<Field> own = all.stream()
                .filter(field -> !ClassPolicy.isJdk(field.getDeclaringClass()))
                .toList();
        this.fields = own.stream().filter(Field::trySetAccessible).toList();
        this.closedByModule =
                own.stream().filter(field -> !fields.contains(field)).toList();
        this.stored = fields.stream().filter(this::isStored).toList();
        this.open = all.stream().allMatch(field -> fields.contains(field) || !isStored(field));
        this.allFinal = !ClassPolicy.isJdk(type)
                && fields.size() == all.size()
                && all.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
        this.unserializedFields = !isSerializable()
                || own.stream()
                        .filter(this::isStored)
                        .anyMatch(field -> !Serializable.class.isAssignableFrom(field.getDeclaringClass()));
        this.lazy = LazyProxies.isLazyType(type);
        this.readResolve = hook("readResolve");
        this.plain = open
                && !ClassPolicy.isJdk(type)
                && !Modifier.isAbstract(type.getModifiers())
                && !Enum.class.isAssignableFrom(type)
                && !hasOwnForm()
                && !lazy
                && (readResolve == null || readResolve.trySetAccessible());
        this.fingerprint = digest(describe(all));
    }

    public Class<?> type() {
        return type;
    }

    /** Returns the instance fields that reflection reaches: superclass first, then by name; a record's in order. */
    public List<Field> fields() {
        return fields;
    }

    /** Returns those of the {@link #fields} that are part of a stored value. */
    public List<Field> storedFields() {
        return stored;
    }

    /** Returns whether reflection reaches every field that has to be stored. */
    public boolean isOpen() {
        return open;
    }

    /** Throws, naming the directive to add, if a module outside the JDK keeps a field from reflection. */
    public void requireOpenModules() {
        if (!closedByModule.isEmpty()) {
            Class<?> owner = closedByModule.get(0).getDeclaringClass();
            Module reader = Layout.class.getModule();
            throw new CodecException(
                    type,
                    "has fields that are closed to reflection; add \"opens %s%s;\" to module %s"
                            .formatted(
                                    owner.getPackageName(),
                                    reader.isNamed() ? " to " + reader.getName() : "",
                                    owner.getModule().getName()));
        }
    }

    /** Returns a hash of everything that decides what the stored fields mean. */
    public long fingerprint() {
        return fingerprint;
    }

    /** Returns whether an instance is no more than its {@link #storedFields}, and can be made from them. */
    public boolean isPlain() {
        return plain;
    }

    /** Returns whether the class has a {@code readResolve} method that serialization would call. */
    public boolean resolves() {
        return readResolve != null;
    }

    /** Returns what a newly read instance of a plain class is to be replaced with: usually itself. */
    public Object resolve(Object instance) throws ReflectiveOperationException {
        Object resolved = readResolve == null ? instance : readResolve.invoke(instance);
        if (resolved == null) {
            throw new CodecException(type, "has a readResolve method that returned null");
        }
        return resolved;
    }

    private boolean isSerializable() {
        return Serializable.class.isAssignableFrom(type);
    }

    /** Returns whether the class shapes its own serialized form, which only a real object stream can honour. */
    public boolean hasOwnForm() {
        if (!isSerializable()) {
            return false;
        }
        boolean hooks = Externalizable.class.isAssignableFrom(type)
                || hierarchy.stream().anyMatch(c -> declaresStreamHook(c) || declares(c, "serialPersistentFields"));
        return (hooks && !type.isRecord()) || hook("writeReplace") != null;
    }

    /** Returns whether JDK serialization would drop fields, because their class is not {@code Serializable}. */
    public boolean hasUnserializedFields() {
        return unserializedFields;
    }

    /** Returns whether all of an instance's state is in final {@link #fields}. */
    public boolean isFinal() {
        return allFinal;
    }

    /** Returns whether an instance may be one of the {@link LazyProxies}. */
    public boolean isLazy() {
        return lazy;
    }

    /** Returns the {@code readResolve} or {@code writeReplace} method that serialization would call. */
    private @Nullable Method hook(String name) {
        for (int i = hierarchy.size() - 1; i >= 0 && isSerializable(); i--) {
            Class<?> owner = hierarchy.get(i);
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == 0 && !method.isBridge()) {
                    int flags = method.getModifiers();
                    boolean inherited = Modifier.isPublic(flags)
                            || Modifier.isProtected(flags)
                            || (!Modifier.isPrivate(flags)
                                    && owner.getPackageName().equals(type.getPackageName()));
                    boolean applies = (owner == type || inherited) && method.getReturnType() == Object.class;
                    return applies && !Modifier.isStatic(flags) ? method : null;
                }
            }
        }
        return null;
    }

    /**
     * Returns a new instance. A record takes its components. Any other class takes no arguments and runs only the
     * constructors that deserialization would run.
     */
    public Object instantiate(@Nullable Object... components) throws ReflectiveOperationException {
        Constructor<?> known = constructor;
        if (known == null) {
            known = findConstructor();
            constructor = known;
        }
        return known.newInstance(components);
    }

    /** Returns the values of some of an object's {@link #fields}. */
    public static @Nullable Object[] read(Object instance, List<Field> from) throws IllegalAccessException {
        @Nullable Object[] values = new Object[from.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = from.get(i).get(instance);
        }
        return values;
    }

    /** Returns a new instance whose fields hold the values; for a record, {@code into} must be all its fields. */
    public Object build(List<Field> into, @Nullable Object[] values) throws ReflectiveOperationException {
        if (type.isRecord()) {
            return instantiate(values);
        }
        Object instance = instantiate();
        for (int i = 0; i < values.length; i++) {
            into.get(i).set(instance, values[i]);
        }
        return instance;
    }

    private Constructor<?> findConstructor() throws ReflectiveOperationException {
        if (type.isRecord()) {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical;
        }
        // The JDK exports this factory for serialization libraries, but naming it is a compiler warning.
        Class<?> api = Class.forName("sun.reflect.ReflectionFactory");
        Object factory = api.getMethod("getReflectionFactory").invoke(null);
        Object found = isSerializable()
                ? api.getMethod("newConstructorForSerialization", Class.class).invoke(factory, type)
                : null;
        if (found == null) {
            found = api.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(factory, type, Object.class.getConstructor());
        }
        return (Constructor<?>) found;
    }

    /**
     * JDK serialization drops the fields of a superclass that is not {@code Serializable}. They are kept here, or
     * the value would come back changed, except those that cannot be data: their constructor sets them, as in Java.
     */
    private boolean isStored(Field field) {
        boolean leftToConstructor = isSerializable()
                && !Serializable.class.isAssignableFrom(field.getDeclaringClass())
                && ClassPolicy.isNeverData(field.getType());
        return !Modifier.isTransient(field.getModifiers()) && !leftToConstructor;
    }

    private String describe(List<Field> all) {
        StringBuilder text = new StringBuilder(type.getName());
        if (type.isEnum() || ClassPolicy.isJdk(type)) {
            return text.toString();
        }
        for (Class<?> owner : hierarchy) {
            if (ClassPolicy.isJdk(owner)) {
                continue;
            }
            text.append('/').append(owner.getName());
            if (Serializable.class.isAssignableFrom(owner) && declares(owner, "serialVersionUID")) {
                text.append('#').append(ObjectStreamClass.lookup(owner).getSerialVersionUID());
            }
            for (Field field : all) {
                if (field.getDeclaringClass() == owner && isStored(field)) {
                    text.append(';').append(field.getName()).append(':');
                    text.append(field.getGenericType().getTypeName());
                }
            }
        }
        return text.toString();
    }

    private static long digest(String description) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(description.getBytes(UTF_8)))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private static List<Field> declaredFields(Class<?> owner) {
        Comparator<Field> order = Comparator.comparing(Field::getName);
        if (owner.isRecord()) {
            List<String> names = Arrays.stream(owner.getRecordComponents())
                    .map(RecordComponent::getName)
                    .toList();
            order = Comparator.comparingInt(field -> names.indexOf(field.getName()));
        }
        return Arrays.stream(owner.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .sorted(order)
                .toList();
    }

    private static boolean declaresStreamHook(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredMethods())
                .anyMatch(method -> STREAM_HOOKS.contains(method.getName())
                        && method.getParameterCount() == 1
                        && Modifier.isPrivate(method.getModifiers()));
    }

    private static boolean declares(Class<?> owner, String fieldName) {
        return Arrays.stream(owner.getDeclaredFields())
                .anyMatch(field -> field.getName().equals(fieldName));
    }
}
