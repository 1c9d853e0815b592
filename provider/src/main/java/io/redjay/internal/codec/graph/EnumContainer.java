package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An {@link EnumSet} or {@link EnumMap}: the enum's class, which an empty one needs too, and then the parts. */
final class EnumContainer extends Shape {
    static final List<Shape> ALL = List.of(
            new EnumContainer(79, EnumSet.noneOf(TimeUnit.class).getClass()), new EnumContainer(80, EnumMap.class));

    private final boolean isMap = type == EnumMap.class;

    private EnumContainer(int tag, Class<?> type) {
        super(tag, type, Kind.FILLED);
    }

    @Override
    void write(Object value, GraphWriter out) throws ReflectiveOperationException {
        Collection<?> constants = value instanceof EnumSet<?> set
                ? (set.isEmpty() ? EnumSet.complementOf(set) : set)
                : ((Map<?, ?>) value).keySet();
        if (constants.isEmpty()) {
            // Nothing reveals the enum.
            throw NeedsJdkSerialization.SIGNAL;
        }
        out.writeTag(out.shapes.of(constants.iterator().next()));
        out.writeParts(parts(value));
    }

    @Override
    Object read(GraphReader in) throws ReflectiveOperationException {
        if (!(in.readShape() instanceof EnumShape constants)) {
            throw CodecException.corrupt();
        }
        return fill(create(constants.type), in.readCount(Object[].class), i -> in.readObject(), in.assembly);
    }

    @Override
    Object copy(Object value, GraphCopier copier) throws ReflectiveOperationException {
        if (value instanceof EnumSet<?> set) {
            return set.clone();
        }
        @Nullable Object[] parts = parts(value);
        return fill(((EnumMap<?, ?>) value).clone(), parts.length, i -> copier.copy(parts[i]), copier.assembly);
    }

    @Override
    void survey(Object value, Survey survey) throws ReflectiveOperationException {
        @Nullable Object[] parts = parts(value);
        survey.add(isMap ? 64 + HeapSize.references(parts.length) : 32, !survey.isHidden(value));
        survey.visitAll(parts);
    }

    private @Nullable Object[] parts(Object value) {
        return isMap ? Containers.flatten((Map<?, ?>) value) : ((Collection<?>) value).toArray();
    }

    @SuppressWarnings("unchecked") // The class is an enum, and the container checks each constant against it.
    private <E extends Enum<E>> Object create(Class<?> constants) {
        return isMap ? new EnumMap<>((Class<E>) constants) : EnumSet.noneOf((Class<E>) constants);
    }

    @SuppressWarnings("unchecked") // As above.
    private Object fill(Object container, int count, Parts parts, Assembly assembly)
            throws ReflectiveOperationException {
        assembly.created(container);
        if (isMap) {
            Containers.putAll((Map<@Nullable Object, @Nullable Object>) container, parts.take(count));
        } else {
            Collections.addAll((Collection<@Nullable Object>) container, parts.take(count));
        }
        return container;
    }
}
