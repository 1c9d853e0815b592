package io.redjay.internal.codec;

import io.redjay.internal.codec.graph.GraphFormat;
import io.redjay.internal.codec.graph.Output;
import io.redjay.internal.codec.graph.Survey;
import io.redjay.internal.codec.serial.JdkFormat;
import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** One cache's values: as bytes for Redis, and in the form that the near cache keeps. Thread-safe. */
public final class Values {
    private final String cacheName;
    private final Class<?> valueType;
    private final long maxSize;
    private final ClassPolicy classes;
    private final GraphFormat graphs;
    private final Format format;
    private final Warnings warnings;
    private final LongAdder unreadable = new LongAdder();
    private final Copier byDecoding = copier(stored -> read((byte[]) stored));

    /** Throws {@link CacheException} if JSON is asked for and Jackson is absent. */
    public Values(CodecOptions options) {
        this.cacheName = options.cacheName();
        this.valueType = MethodType.methodType(options.valueType()).wrap().returnType();
        this.maxSize = options.maxValueSize();
        this.classes = new ClassPolicy(options.classLoader(), options.allowedClasses(), options.immutableTypes());
        this.graphs = new GraphFormat(classes);
        this.format = options.json() && options.valueCodec() == null
                ? json(options)
                : new BinaryFormat(options, graphs, new JdkFormat(classes));
        this.warnings = new Warnings("Cache '" + cacheName + "' treats an unreadable value as a miss");
    }

    /**
     * Returns the bytes to store, which are never empty and never start with zero.
     *
     * @throws CacheException if the value could not be read back as it is
     */
    public byte[] encode(Object value) {
        try {
            return format.write(requireValueType(value));
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            throw Refusals.of(cacheName, "value", value, e, classes);
        }
    }

    /** Returns a private instance; or null, counted and logged, if the bytes are unreadable for any reason. */
    public @Nullable Object decode(byte[] stored) {
        try {
            return read(stored);
        } catch (IOException
                | ReflectiveOperationException
                | RuntimeException
                | LinkageError
                | AssertionError
                | InternalError
                | StackOverflowError e) {
            unreadable.increment();
            warnings.report(e);
            return null;
        }
    }

    /**
     * Takes ownership of {@code stored}, and of what {@link #decode} made of it. The caller's own instance must come
     * from the result, like everyone else's.
     */
    public Retained retain(Object decoded, byte[] stored) {
        if (decoded instanceof String text) {
            return new Retained(text, null, HeapSize.string(text));
        }
        try {
            Survey survey = graphs.survey(decoded);
            if (!survey.isMutable()) {
                return new Retained(decoded, null, survey.heapBytes());
            }
            GraphFormat.Plan plan = graphs.plan(survey, BinaryFormat.kind(stored));
            if (plan != null) {
                return new Retained(decoded, copier(plan), survey.heapBytes());
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            // A graph that cannot be walked can still be decoded again.
        }
        return new Retained(stored, byDecoding, HeapSize.bytes(stored.length));
    }

    /** As {@link #retain}, for a value that its readers are trusted to leave as it is. */
    public Retained share(Object decoded, byte[] stored) {
        try {
            return new Retained(decoded, null, graphs.survey(decoded).heapBytes());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            return retain(decoded, stored);
        }
    }

    /** Returns how often {@link #decode} has returned null. */
    public long unreadableCount() {
        return unreadable.sum();
    }

    private Object read(byte[] stored) throws IOException, ReflectiveOperationException {
        if (stored.length > maxSize) {
            throw Output.tooLarge(maxSize);
        }
        return requireValueType(format.read(stored));
    }

    private Object requireValueType(Object value) {
        if (!valueType.isInstance(value)) {
            throw new CodecException(value.getClass(), "is not the cache's value type, " + valueType.getTypeName());
        }
        return value;
    }

    private Copier copier(GraphFormat.Plan plan) {
        return retained -> {
            try {
                return plan.copy(retained);
            } catch (IOException | ReflectiveOperationException | RuntimeException | StackOverflowError e) {
                String reason = CodecException.from(e).getMessage();
                throw new CacheException(
                        "Cache '" + cacheName + "' cannot copy a value that it read before: " + reason, e);
            }
        };
    }

    private static Format json(CodecOptions options) {
        try {
            return new JsonFormat(options);
        } catch (NoClassDefFoundError e) {
            throw new CacheException(
                    "Cache '" + options.cacheName() + "' has codec=json, which needs Jackson 3;"
                            + " add the dependency tools.jackson.core:jackson-databind"
                            + " (in a module, also \"requires tools.jackson.databind;\")",
                    e);
        }
    }
}
