package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.graph.Shape.Kind;
import io.redjay.internal.codec.types.Limits;
import org.jspecify.annotations.Nullable;

/** One walk over a graph that nobody else holds, to learn its size and what it takes to hand it out. */
public final class Survey {
    private final Shapes shapes;
    private @Nullable Identities seen;
    private long heapBytes;
    private boolean mutable;
    private boolean shared;
    private boolean copyable = true;
    private int depth;

    /** How many of the objects around the current one were declared immutable. */
    private int sealedDepth;

    /** The backing container of a read-only view, which is as good as immutable unless it is met elsewhere too. */
    private @Nullable Object hidden;

    private boolean hasViews;

    Survey(Shapes shapes) {
        this.shapes = shapes;
    }

    /** Returns an estimate of the heap that the graph keeps alive. */
    public long heapBytes() {
        return heapBytes;
    }

    /** Returns whether some part of the graph can be changed. */
    public boolean isMutable() {
        return mutable || (hasViews && shared);
    }

    /** Returns whether some object is referred to twice. */
    boolean isShared() {
        return shared;
    }

    /** Returns whether {@link GraphCopier} knows every shape in the graph. */
    boolean isCopyable() {
        return copyable && !hasViews;
    }

    void visit(@Nullable Object value) throws ReflectiveOperationException {
        if (value == null) {
            return;
        }
        Shape shape = shapes.of(value);
        if (shape.kind == Kind.LEAF || (depth == 0 && shape instanceof Leaf<?>)) {
            shape.survey(value, this);
            return;
        }
        if (seen == null) {
            seen = new Identities();
        }
        if (seen.meet(value) >= 0) {
            shared |= !(value instanceof String);
        } else if (depth >= Limits.MAX_DEPTH) {
            // Only a hook can have built this, behind the reader's back.
            opaque(0, true);
        } else {
            int seal = shape instanceof NamedShape named && named.declaredImmutable ? 1 : 0;
            depth++;
            sealedDepth += seal;
            shape.survey(value, this);
            sealedDepth -= seal;
            depth--;
        }
    }

    void visitAll(@Nullable Object[] values) throws ReflectiveOperationException {
        for (Object value : values) {
            visit(value);
        }
    }

    /** Visits the container behind a read-only view. */
    void visitBacking(Object backing) throws ReflectiveOperationException {
        hasViews |= !isSealed();
        hidden = backing;
        visit(backing);
        hidden = null;
    }

    @SuppressWarnings("ReferenceEquality") // a graph is made of identities
    boolean isHidden(Object container) {
        return container == hidden;
    }

    void add(long bytes, boolean changeable) {
        heapBytes += bytes;
        mutable |= changeable && !isSealed();
    }

    /** Adds an object that only decoding can make again. */
    void opaque(long bytes, boolean changeable) {
        add(bytes, changeable);
        copyable &= isSealed();
    }

    /** Returns whether the walk is inside a type that was declared immutable. */
    boolean isSealed() {
        return sealedDepth > 0;
    }
}
