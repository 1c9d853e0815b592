package io.redjay.internal.codec.graph;

import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stored field. A primitive is written without a tag, and the common ones are moved without a box. */
final class Slot {
    private enum Type {
        REFERENCE,
        LONG,
        INT,
        DOUBLE,
        BOOLEAN,
        OTHER_PRIMITIVE
    }

    private static final List<Class<?>> UNBOXED = List.of(long.class, int.class, double.class, boolean.class);

    private final Field field;
    private final Type type;

    /** The shape of a primitive's box, which has the same bytes. */
    private final @Nullable Shape box;

    /** Most fields always hold the same class, which saves looking it up. Threads may race: shapes are immutable. */
    private @Nullable Shape usual;

    Slot(Field field) {
        this.field = field;
        Class<?> declared = field.getType();
        this.box = declared.isPrimitive() ? Shapes.boxOf(declared) : null;
        this.type = box == null
                ? Type.REFERENCE
                : UNBOXED.contains(declared) ? Type.values()[1 + UNBOXED.indexOf(declared)] : Type.OTHER_PRIMITIVE;
    }

    void write(Object owner, GraphWriter out) throws ReflectiveOperationException {
        if (box == null) {
            Object value = field.get(owner);
            if (value == null || value instanceof String) {
                out.writeObject(value);
            } else {
                out.writeObject(value, shapeOf(value, out.shapes));
            }
        } else if (type == Type.LONG || type == Type.INT) {
            out.writeSigned(field.getLong(owner));
        } else {
            box.write(field.get(owner), out);
        }
    }

    @Nullable
    Object read(GraphReader in) throws ReflectiveOperationException {
        return box == null ? in.readObject() : box.read(in);
    }

    void readInto(Object owner, GraphReader in) throws ReflectiveOperationException {
        switch (type) {
            case LONG -> field.setLong(owner, in.readSigned());
            case INT -> field.setInt(owner, in.readInt());
            default -> field.set(owner, read(in));
        }
    }

    @Nullable
    Object copy(Object original, GraphCopier copier) throws ReflectiveOperationException {
        Object value = field.get(original);
        return box != null || value == null || value instanceof String
                ? value
                : copier.copy(value, shapeOf(value, copier.shapes));
    }

    void copyInto(Object owner, Object original, GraphCopier copier) throws ReflectiveOperationException {
        switch (type) {
            case LONG -> field.setLong(owner, field.getLong(original));
            case INT -> field.setInt(owner, field.getInt(original));
            case DOUBLE -> field.setDouble(owner, field.getDouble(original));
            case BOOLEAN -> field.setBoolean(owner, field.getBoolean(original));
            default -> field.set(owner, copy(original, copier));
        }
    }

    private Shape shapeOf(Object value, Shapes shapes) {
        Shape shape = usual;
        if (shape == null) {
            shape = shapes.of(value);
            usual = shape;
        }
        return shape.type == value.getClass() ? shape : shapes.of(value);
    }
}
