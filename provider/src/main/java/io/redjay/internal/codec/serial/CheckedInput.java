package io.redjay.internal.codec.serial;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import io.redjay.internal.codec.types.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputFilter.Status;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/** An object stream for untrusted bytes. */
final class CheckedInput extends ObjectInputStream {
    /** A sparse hash table asks for several slots for each element that the bytes hold. */
    private static final int SLOTS_PER_BYTE = 8;

    private final ClassPolicy classes;
    private final @Nullable ObjectInputFilter jvmFilter;
    private long primitiveBytesLeft;
    private long slotsLeft;

    CheckedInput(byte[] bytes, int offset, ClassPolicy classes) throws IOException {
        super(new ByteArrayInputStream(bytes, offset, bytes.length - offset));
        this.classes = classes;
        this.jvmFilter = getObjectInputFilter();
        this.primitiveBytesLeft = bytes.length;
        this.slotsLeft = (long) SLOTS_PER_BYTE * bytes.length;
        setObjectInputFilter(this::check);
        enableResolveObject(true);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException {
        if (description.getName().equals(StandIn.class.getName())) {
            return StandIn.class;
        }
        Class<?> type = classes.resolve(description.getName());
        if (readLong() != classes.layout(type).fingerprint()) {
            throw CodecException.changed(type);
        }
        return type;
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) {
        throw new CodecException("it holds a dynamic proxy");
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
        try {
            return object instanceof StandIn standIn ? standIn.restore(classes) : object;
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
    }

    /** The stream asks before it allocates. Classes were checked as they were resolved. */
    private Status check(FilterInfo info) {
        if (info.depth() > Limits.MAX_DEPTH) {
            throw CodecException.tooDeep();
        }
        Class<?> type = info.serialClass();
        if (type != null && type.isArray() && info.arrayLength() > 0) {
            if (type.getComponentType().isPrimitive()) {
                primitiveBytesLeft -= info.arrayLength() * HeapSize.width(type.getComponentType());
            } else {
                slotsLeft -= info.arrayLength();
            }
            if (primitiveBytesLeft < 0 || slotsLeft < 0) {
                throw new CodecException("its arrays and collections claim far more elements than its bytes hold");
            }
        }
        if (type != StandIn.class) {
            ClassPolicy.consult(jvmFilter, info);
        }
        return Status.ALLOWED;
    }
}
