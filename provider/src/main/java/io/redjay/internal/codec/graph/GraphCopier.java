package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.graph.Shape.Kind;
import org.jspecify.annotations.Nullable;

/** Copies one graph that a {@link Survey} found to be copyable. A plain tree needs no bookkeeping. */
final class GraphCopier {
    final Assembly assembly;

    final Shapes shapes;

    private final @Nullable Identities originals;

    GraphCopier(Shapes shapes, boolean shared, boolean cyclic) {
        this.shapes = shapes;
        this.originals = shared ? new Identities() : null;
        this.assembly = new Assembly(cyclic);
    }

    @Nullable
    Object copy(@Nullable Object value) throws ReflectiveOperationException {
        return value == null || value instanceof String ? value : copy(value, shapes.of(value));
    }

    Object copy(Object value, Shape shape) throws ReflectiveOperationException {
        if (shape.kind == Kind.LEAF || (shape instanceof NamedShape named && named.declaredImmutable)) {
            return value;
        }
        if (originals == null) {
            return shape.copy(value, this);
        }
        int number = originals.meet(value);
        return number >= 0 ? assembly.get(number) : assembly.end(assembly.begin(), shape.copy(value, this));
    }
}
