package io.redjay.internal.codec;

import io.redjay.internal.codec.graph.GraphFormat;
import io.redjay.internal.codec.graph.Input;
import io.redjay.internal.codec.graph.Output;
import io.redjay.internal.codec.serial.JdkFormat;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.spi.ValueCodec;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values that start with a version and a kind, as {@code docs/storage-format.md} describes. */
final class BinaryFormat implements Format {
    private static final int VERSION = 1;
    private static final int JDK = 0x20;
    private static final int CUSTOM = 0x30;
    private static final int HEADER = 2;

    private final GraphFormat graphs;
    private final JdkFormat jdk;
    private final @Nullable ValueCodec<Object> custom;
    private final long maxSize;
    private final boolean compress;

    @SuppressWarnings("unchecked") // A value of another type fails inside the codec, and is refused.
    BinaryFormat(CodecOptions options, GraphFormat graphs, JdkFormat jdk) {
        this.graphs = graphs;
        this.jdk = jdk;
        this.custom = (ValueCodec<Object>) options.valueCodec();
        this.maxSize = options.maxValueSize();
        this.compress = options.compress();
    }

    /** Returns the kind of a value that has been read. JSON, which has none, counts as custom. */
    static int kind(byte[] stored) {
        return stored[0] == VERSION ? stored[1] & 0xFF & ~Compression.FLAG : CUSTOM;
    }

    @Override
    public byte[] write(Object value) throws IOException, ReflectiveOperationException {
        byte[] plain;
        if (custom != null) {
            Output out = start(CUSTOM, 8);
            out.writeBlock(custom.encode(value));
            plain = out.finish();
        } else {
            plain = graphs.write(VERSION, value, maxSize);
        }
        if (plain == null) {
            Output out = start(JDK, 1024);
            boolean hasStandIns = jdk.write(value, out);
            plain = out.finish();
            jdk.verify(plain, HEADER, hasStandIns);
        }
        return compress ? Compression.compress(plain) : plain;
    }

    @Override
    public Object read(byte[] stored) throws IOException, ReflectiveOperationException {
        if (stored.length <= HEADER || stored[0] != VERSION) {
            throw new CodecException("the bytes are not in version " + VERSION + " of Redjay's format");
        }
        byte[] plain = (stored[1] & Compression.FLAG) == 0 ? stored : Compression.expand(stored, maxSize);
        int kind = plain[1];
        if (custom != null && kind == CUSTOM) {
            Input in = new Input(plain, HEADER);
            byte[] payload = in.readBlock();
            in.finish();
            return Objects.requireNonNull(custom.decode(payload), "the ValueCodec returned null");
        } else if (custom == null && GraphFormat.owns(kind)) {
            return graphs.read(plain);
        } else if (custom == null && kind == JDK) {
            return jdk.read(plain, HEADER);
        }
        throw new CodecException("the bytes were written by another codec");
    }

    private Output start(int kind, int capacity) {
        Output out = new Output(capacity, maxSize);
        out.write(VERSION);
        out.write(kind);
        return out;
    }
}
