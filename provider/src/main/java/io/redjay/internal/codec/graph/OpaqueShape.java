package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import io.redjay.internal.codec.types.Layout;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import java.util.RandomAccess;

/** A class that this format cannot keep. JDK serialization takes over the graph, or refuses it. */
final class OpaqueShape extends NamedShape {
    private final Layout layout;
    private final long heapBytes;

    OpaqueShape(Layout layout, ClassPolicy classes) {
        super(layout.type(), Kind.BUILT, classes);
        this.layout = layout;
        this.heapBytes = HeapSize.shallow(type);
    }

    @Override
    void write(Object value, GraphWriter out) {
        throw NeedsJdkSerialization.SIGNAL;
    }

    @Override
    Object read(GraphReader in) {
        throw CodecException.changed(type);
    }

    @Override
    Object copy(Object value, GraphCopier copier) {
        throw new IllegalStateException("A survey sends " + type.getName() + " to the decoder instead");
    }

    /** The size of a JDK class matters only inside a type that was declared immutable, so a fair guess will do. */
    @Override
    void survey(Object value, Survey survey) throws ReflectiveOperationException {
        survey.opaque(heapBytes, !layout.isFinal());
        if (!layout.fields().isEmpty() && layout.isOpen()) {
            for (Field field : layout.fields()) {
                survey.visit(field.getType().isPrimitive() ? null : field.get(value));
            }
        } else if (survey.isSealed() && value instanceof Collection<?> elements) {
            survey.add(
                    elements instanceof RandomAccess
                            ? HeapSize.references(elements.size())
                            : elements.size() * HeapSize.object(3, 0),
                    true);
            survey.visitAll(elements.toArray());
        } else if (survey.isSealed() && value instanceof Map<?, ?> map) {
            survey.add(map.size() * HeapSize.object(4, 4), true);
            survey.visitAll(Containers.flatten(map));
        }
    }
}
