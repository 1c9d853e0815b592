package io.redjay.internal.codec;

import io.redjay.spi.KeyEncoder;
import io.redjay.spi.ValueCodec;
import java.util.List;
import java.util.function.Consumer;

/** The default {@link CodecOptions}, for a test to change. */
final class Options {
    ClassLoader loader = Options.class.getClassLoader();
    long maxValueSize = 64 << 20;
    boolean compress = true;
    List<String> allowed = List.of();
    List<String> immutable = List.of();
    boolean compactUuids;
    Class<?> keyType = Object.class;
    Class<?> valueType = Object.class;
    KeyEncoder<?> keyEncoder;
    ValueCodec<?> valueCodec;
    boolean json;

    static Values values() {
        return values(options -> {});
    }

    static Values values(Consumer<Options> change) {
        return new Values(build(change));
    }

    static Keys keys() {
        return keys(options -> {});
    }

    static Keys keys(Consumer<Options> change) {
        return new Keys(build(change));
    }

    /** Returns what the near cache keeps of a value. */
    static Retained retain(Values values, Object value) {
        byte[] stored = values.encode(value);
        return values.retain(values.decode(stored), stored);
    }

    /** Returns what a near hit returns. */
    static Object hit(Retained retained) {
        return retained.copier() == null ? retained.value() : retained.copier().copy(retained.value());
    }

    private static CodecOptions build(Consumer<Options> change) {
        Options o = new Options();
        change.accept(o);
        return new CodecOptions(
                "test",
                o.loader,
                o.maxValueSize,
                o.compress,
                o.allowed,
                o.immutable,
                o.compactUuids,
                o.keyType,
                o.valueType,
                o.keyEncoder,
                o.valueCodec,
                o.json);
    }
}
