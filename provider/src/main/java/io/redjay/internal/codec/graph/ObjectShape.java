package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.HeapSize;
import io.redjay.internal.codec.types.Layout;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A record or a plain class, field by field. */
final class ObjectShape extends NamedShape {
    private static final Object[] NO_ARGUMENTS = {};

    private final Layout layout;
    private final Slot[] slots;
    private final Field[] references;

    private final long heapBytes;

    ObjectShape(Layout layout, ClassPolicy classes) {
        super(layout.type(), layout.type().isRecord() ? Kind.BUILT : Kind.FILLED, classes);
        this.layout = layout;
        this.slots = layout.storedFields().stream().map(Slot::new).toArray(Slot[]::new);
        this.references = layout.fields().stream()
                .filter(field -> !field.getType().isPrimitive())
                .toArray(Field[]::new);

        this.heapBytes = HeapSize.shallow(type);
    }

    @Override
    void write(Object value, GraphWriter out) throws ReflectiveOperationException {
        out.resolves |= layout.resolves();
        for (Slot slot : slots) {
            slot.write(value, out);
        }
    }

    @Override
    Object read(GraphReader in) throws ReflectiveOperationException {
        Object instance;
        if (kind == Kind.BUILT) {
            instance = construct(in.assembly, i -> slots[i].read(in));
        } else {
            instance = allocate(in.assembly);
            for (Slot slot : slots) {
                slot.readInto(instance, in);
            }
        }
        if (layout.resolves()) {
            in.assembly.catchUp();
        }
        return layout.resolve(instance);
    }

    @Override
    Object copy(Object value, GraphCopier copier) throws ReflectiveOperationException {
        if (kind == Kind.BUILT) {
            return construct(copier.assembly, i -> slots[i].copy(value, copier));
        }
        Object instance = allocate(copier.assembly);
        for (Slot slot : slots) {
            slot.copyInto(instance, value, copier);
        }
        return instance;
    }

    @Override
    void survey(Object value, Survey survey) throws ReflectiveOperationException {
        survey.add(heapBytes, !layout.isFinal());
        for (Field field : references) {
            survey.visit(field.get(value));
        }
    }

    private Object allocate(Assembly assembly) throws ReflectiveOperationException {
        Object instance = layout.instantiate(NO_ARGUMENTS);
        assembly.created(instance);
        return instance;
    }

    private Object construct(Assembly assembly, Parts parts) throws ReflectiveOperationException {
        @Nullable Object[] components = parts.take(slots.length);
        assembly.catchUp();
        return layout.instantiate(components);
    }
}
