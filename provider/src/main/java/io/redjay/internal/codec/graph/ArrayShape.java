package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.HeapSize;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of references. */
final class ArrayShape extends NamedShape {
    ArrayShape(Class<?> type, ClassPolicy classes) {
        super(type, Kind.FILLED, classes);
    }

    @Override
    void write(Object value, GraphWriter out) throws ReflectiveOperationException {
        out.writeParts((Object[]) value);
    }

    @Override
    Object read(GraphReader in) throws ReflectiveOperationException {
        return assemble(in.readCount(type), in.assembly, i -> in.readObject());
    }

    @Override
    Object copy(Object value, GraphCopier copier) throws ReflectiveOperationException {
        Object[] original = (Object[]) value;
        return assemble(original.length, copier.assembly, i -> copier.copy(original[i]));
    }

    @Override
    void survey(Object value, Survey survey) throws ReflectiveOperationException {
        survey.add(HeapSize.array(value), true);
        survey.visitAll((Object[]) value);
    }

    private Object assemble(int length, Assembly assembly, Parts parts) throws ReflectiveOperationException {
        @Nullable Object[] array = (Object[]) Array.newInstance(type.getComponentType(), length);
        assembly.created(array);
        for (int i = 0; i < length; i++) {
            array[i] = parts.get(i);
        }
        return array;
    }
}
