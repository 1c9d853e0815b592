package io.redjay.internal.codec.serial;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import java.io.IOException;
import java.io.OutputStream;

/** A whole value as one JDK object stream, so that sharing and cycles hold across its parts. Thread-safe. */
public final class JdkFormat {
    private final ClassPolicy classes;

    public JdkFormat(ClassPolicy classes) {
        this.classes = classes;
    }

    /** Writes the value, and returns whether it has parts that travel as stand-ins. */
    public boolean write(Object value, OutputStream out) throws IOException {
        try (CheckedOutput objects = new CheckedOutput(out, classes)) {
            objects.writeObject(value);
            return objects.usedStandIn();
        }
    }

    /** Throws unless what {@link #write} gave can be read back. Hooks can do anything, so only a trial can tell. */
    public void verify(byte[] bytes, int offset, boolean hasStandIns) throws IOException, ClassNotFoundException {
        try {
            Object copy = read(bytes, offset);
            if (hasStandIns) {
                // Writing visits every object, and refuses a stand-in that was left behind.
                write(copy, OutputStream.nullOutputStream());
            }
        } catch (ClassCastException | ArrayStoreException | IllegalArgumentException e) {
            boolean misplaced = String.valueOf(e.getMessage()).contains(StandIn.class.getName());
            throw misplaced ? CheckedOutput.cycleThroughStandIn() : e;
        }
    }

    public Object read(byte[] bytes, int offset) throws IOException, ClassNotFoundException {
        try (CheckedInput objects = new CheckedInput(bytes, offset, classes)) {
            Object value = objects.readObject();
            if (value == null) {
                throw CodecException.corrupt();
            }
            return value;
        }
    }
}
