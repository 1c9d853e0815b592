package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;

/** A shape with no tag of its own: a value names its class, with the fingerprint of the class's fields. */
abstract class NamedShape extends Shape {
    final long fingerprint;
    final byte[] header;
    final boolean declaredImmutable;

    /** Whether a graph that names this class has been read. Until then, writing one is followed by a trial read. */
    volatile boolean proven;

    NamedShape(Class<?> type, Kind kind, ClassPolicy classes) {
        super(NEW_CLASS, type, kind);
        this.fingerprint = classes.layout(type).fingerprint();
        this.declaredImmutable = classes.isDeclaredImmutable(type);
        Output out = new Output(0, Integer.MAX_VALUE);
        out.writeFixed(fingerprint);
        out.writeString(type.getName());
        this.header = out.finish();
    }
}
