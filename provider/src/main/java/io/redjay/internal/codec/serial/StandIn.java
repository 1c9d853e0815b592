package io.redjay.internal.codec.serial;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Layout;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Carries through an object stream what the stream would refuse or strip. Its name is part of the storage format. */
final class StandIn implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Class<?> MAP_ENTRY = Map.entry(1, 1).getClass();

    private final Class<?> type;
    private final @Nullable Object[] parts;

    private StandIn(Object original, @Nullable Object... parts) {
        this.type = original.getClass();
        this.parts = parts;
    }

    /** Returns a stand-in for the object, or null if there is none for its class. */
    static @Nullable StandIn of(Object object, Layout layout) throws IllegalAccessException {
        if (object instanceof Optional<?> optional) {
            return new StandIn(object, optional.stream().toArray());
        } else if (object instanceof OptionalInt optional) {
            return new StandIn(object, optional.stream().boxed().toArray());
        } else if (object instanceof OptionalLong optional) {
            return new StandIn(object, optional.stream().boxed().toArray());
        } else if (object instanceof OptionalDouble optional) {
            return new StandIn(object, optional.stream().boxed().toArray());
        } else if (object.getClass() == MAP_ENTRY && object instanceof Map.Entry<?, ?> entry) {
            return new StandIn(object, entry.getKey(), entry.getValue());
        }
        return layout.isPlain() ? new StandIn(object, Layout.read(object, layout.storedFields())) : null;
    }

    Object restore(ClassPolicy classes) throws ReflectiveOperationException {
        Object first = parts.length == 0 ? null : parts[0];
        if (type == Optional.class) {
            return Optional.ofNullable(first);
        } else if (type == OptionalInt.class) {
            return first == null ? OptionalInt.empty() : OptionalInt.of((Integer) first);
        } else if (type == OptionalLong.class) {
            return first == null ? OptionalLong.empty() : OptionalLong.of((Long) first);
        } else if (type == OptionalDouble.class) {
            return first == null ? OptionalDouble.empty() : OptionalDouble.of((Double) first);
        } else if (type == MAP_ENTRY) {
            return Map.entry(first, parts[1]);
        }
        Layout layout = classes.layout(type);
        if (!layout.isPlain() || parts.length != layout.storedFields().size()) {
            throw CodecException.changed(type);
        }
        return layout.resolve(layout.build(layout.storedFields(), parts));
    }
}
