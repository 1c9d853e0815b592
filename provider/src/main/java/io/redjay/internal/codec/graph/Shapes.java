package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Layout;
import io.redjay.internal.codec.types.Windows;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Shape} of an object or of a stored tag, for one cache. */
final class Shapes {
    private static final Map<Class<?>, Shape> BUILT_IN = new HashMap<>();
    private static final @Nullable Shape[] BY_TAG = new Shape[Shape.FIRST_CLASS];

    static {
        Stream.of(Leaves.ALL, PrimitiveArrays.ALL, Containers.ALL, EnumContainer.ALL, ViewShape.ALL)
                .flatMap(List::stream)
                .forEach(shape -> {
                    BUILT_IN.put(shape.type, shape);
                    BY_TAG[shape.tag] = shape;
                });
        BY_TAG[Leaves.LONG_STRING.tag] = Leaves.LONG_STRING;
    }

    private final ClassPolicy classes;
    private final Map<Class<?>, Shape> byClass = new ConcurrentHashMap<>();
    private final Map<Long, NamedShape> byFingerprint = new ConcurrentHashMap<>();

    Shapes(ClassPolicy classes) {
        this.classes = classes;
    }

    static Shape builtIn(long tag) {
        Shape shape = tag >= 0 && tag < BY_TAG.length ? BY_TAG[(int) tag] : null;
        if (shape == null) {
            throw CodecException.corrupt();
        }
        return shape;
    }

    static Shape boxOf(Class<?> primitive) {
        return Objects.requireNonNull(
                BUILT_IN.get(MethodType.methodType(primitive).wrap().returnType()));
    }

    Shape of(Object value) {
        if (value instanceof String text) {
            return text.length() < Leaves.LONG_STRING_LENGTH ? Leaves.STRING : Leaves.LONG_STRING;
        }
        return of(value.getClass());
    }

    /** Reads what {@link NamedShape#header} holds, and checks it against the class as it is here. */
    NamedShape readHeader(Input in) {
        long fingerprint = in.readFixed();
        NamedShape known = byFingerprint.get(fingerprint);
        if (known != null) {
            // The fingerprint covers the name.
            in.skipString();
            return known;
        }
        Class<?> type = classes.resolve(in.readString());
        if (classes.layout(type).fingerprint() != fingerprint || !(of(type) instanceof NamedShape shape)) {
            throw CodecException.changed(type);
        }
        byFingerprint.put(fingerprint, shape);
        return shape;
    }

    private Shape of(Class<?> type) {
        Shape shape = byClass.get(type);
        if (shape == null) {
            // Not computeIfAbsent: this can run a class's initialiser, which may use the cache.
            Shape made = describe(type);
            shape = Objects.requireNonNullElse(byClass.putIfAbsent(type, made), made);
        }
        return shape;
    }

    private Shape describe(Class<?> type) {
        Shape builtIn = BUILT_IN.get(type);
        if (builtIn != null) {
            return builtIn;
        }
        if (type.getSuperclass() != null && type.getSuperclass().isEnum()) {
            return of(type.getSuperclass());
        }
        if (Windows.isList(type)) {
            return Containers.ARRAY_LIST;
        }
        if (Windows.isSet(type)) {
            return Containers.LINKED_HASH_SET;
        }
        Layout layout = classes.layout(type);
        if (!classes.isResolvable(type)) {
            return new OpaqueShape(layout, classes);
        } else if (type.isEnum()) {
            return new EnumShape(type, classes);
        } else if (type.isArray()) {
            return new ArrayShape(type, classes);
        }
        return layout.isPlain() ? new ObjectShape(layout, classes) : new OpaqueShape(layout, classes);
    }
}
