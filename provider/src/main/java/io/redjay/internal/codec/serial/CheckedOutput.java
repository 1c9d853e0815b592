package io.redjay.internal.codec.serial;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Layout;
import io.redjay.internal.codec.types.LazyProxies;
import io.redjay.internal.codec.types.Windows;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;

/** An object stream that refuses what could not be read back, and follows each class with its fingerprint. */
final class CheckedOutput extends ObjectOutputStream {
    private final ClassPolicy classes;
    private boolean usedStandIn;

    CheckedOutput(OutputStream out, ClassPolicy classes) throws IOException {
        super(out);
        this.classes = classes;
        enableReplaceObject(true);
    }

    boolean usedStandIn() {
        return usedStandIn;
    }

    /** The stream hands a stand-in to whatever refers back to it, since the real object does not exist yet. */
    static CodecException cycleThroughStandIn() {
        return new CodecException(
                "it mixes custom serialization with a cycle through a record or a class that is not Serializable;"
                        + " use Serializable classes, with Serializable superclasses, in the cycle");
    }

    @Override
    protected void annotateClass(Class<?> type) throws IOException {
        if (type != StandIn.class) {
            classes.requireResolvable(type);
            writeLong(classes.layout(type).fingerprint());
        }
    }

    @Override
    protected void annotateProxyClass(Class<?> type) {
        classes.requireResolvable(type);
    }

    @Override
    protected Object replaceObject(Object object) throws IOException {
        Class<?> type = object.getClass();
        if (object instanceof StandIn) {
            throw cycleThroughStandIn();
        } else if (Windows.isList(type)) {
            return new ArrayList<>((Collection<?>) object);
        } else if (Windows.isSet(type)) {
            return new LinkedHashSet<>((Collection<?>) object);
        }
        try {
            Layout layout = classes.layout(type);
            if (layout.isLazy() && !LazyProxies.isLoaded(object)) {
                throw new CodecException(
                        type, "is a lazy association that was never loaded; fetch it first, or cache a DTO");
            }
            // The stream would silently put null where a record's parts refer back to it. A stand-in is noticed.
            return layout.hasUnserializedFields() || type.isRecord() ? substitute(object, layout) : object;
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
    }

    private Object substitute(Object object, Layout layout) throws IllegalAccessException {
        classes.requireResolvable(layout.type());
        StandIn standIn = StandIn.of(object, layout);
        if (standIn != null) {
            usedStandIn = true;
            return standIn;
        }
        if (layout.hasUnserializedFields() && !layout.hasOwnForm()) {
            layout.requireOpenModules();
        }
        if (object instanceof Serializable) {
            // Its own hooks answer for the superclass.
            return object;
        }
        throw new CodecException(
                layout.type(),
                "is not Serializable, and its fields are closed to reflection; store its data in a record or a"
                        + " collection, or make the field transient");
    }
}
