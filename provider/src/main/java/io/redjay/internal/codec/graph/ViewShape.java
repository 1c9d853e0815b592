package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Collections.unmodifiable} view, stored as the container behind it: that one decides order and equality,
 * and other fields may refer to it.
 */
final class ViewShape extends Shape {
    static final List<Shape> ALL = List.of(
            new ViewShape(81, new ArrayList<>(), list -> Collections.unmodifiableList((List<?>) list)),
            new ViewShape(82, new HashSet<>(), set -> Collections.unmodifiableSet((Set<?>) set)),
            new ViewShape(83, new HashMap<>(), map -> Collections.unmodifiableMap((Map<?, ?>) map)),
            new ViewShape(84, new ArrayList<>(), all -> Collections.unmodifiableCollection((Collection<?>) all)));

    private final UnaryOperator<Object> wrapper;

    private ViewShape(int tag, Object sample, UnaryOperator<Object> wrapper) {
        super(tag, wrapper.apply(sample).getClass(), Kind.BUILT);
        this.wrapper = wrapper;
    }

    @Override
    void write(Object value, GraphWriter out) throws ReflectiveOperationException {
        Object backing = backing(value);
        if (backing == null) {
            throw NeedsJdkSerialization.SIGNAL;
        }
        out.writeObject(backing);
    }

    @Override
    Object read(GraphReader in) throws ReflectiveOperationException {
        return wrapper.apply(Objects.requireNonNull(in.readObject()));
    }

    @Override
    Object copy(Object value, GraphCopier copier) {
        throw new IllegalStateException("A survey sends views to the decoder, which is faster than unwrapping them");
    }

    @Override
    void survey(Object value, Survey survey) throws ReflectiveOperationException {
        Object backing = backing(value);
        if (backing == null) {
            survey.opaque(0, true);
        } else {
            survey.add(HeapSize.object(2, 0), false);
            survey.visitBacking(backing);
        }
    }

    /** Reflection is closed, but the backing container is the first thing that serializing the view reaches. */
    private static @Nullable Object backing(Object view) {
        try (Peek peek = new Peek()) {
            peek.writeObject(view);
            // A container with a writeReplace method shows only its serial proxy.
            return peek.backing instanceof Collection || peek.backing instanceof Map ? peek.backing : null;
        } catch (IOException e) {
            throw CodecException.from(e);
        }
    }

    private static final class Peek extends ObjectOutputStream {
        private boolean pastView;
        private @Nullable Object backing;

        Peek() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (!pastView) {
                pastView = true;
                return object;
            }
            backing = object;
            return null;
        }
    }
}
