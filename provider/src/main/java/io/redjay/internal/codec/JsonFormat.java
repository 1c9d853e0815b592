package io.redjay.internal.codec;

import io.redjay.internal.codec.graph.Output;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Limits;
import java.util.Objects;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.TypeFactory;
import tools.jackson.databind.util.SimpleLookupCache;

/** Plain JSON of the cache's value type, for other languages. The only class that touches Jackson. */
final class JsonFormat implements Format {
    private final ObjectReader reader;
    private final ObjectWriter writer;
    private final long maxSize;

    JsonFormat(CodecOptions options) {
        this.maxSize = options.maxValueSize();
        JsonFactory limited = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.MAX_DEPTH)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(Limits.MAX_DEPTH)
                        .build())
                .build();
        JsonMapper mapper = JsonMapper.builder(limited)
                // The default factory's cache is static, and would pin the class loader.
                .typeFactory(TypeFactory.createDefaultInstance()
                        .withCache(new SimpleLookupCache<>(16, 200))
                        .withClassLoader(options.classLoader()))
                .enable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .build();
        this.reader = mapper.readerFor(options.valueType());
        this.writer = mapper.writer();
    }

    @Override
    public byte[] write(Object value) {
        Output out = new Output(512, maxSize);
        writer.writeValue(out, value);
        byte[] json = out.finish();
        // JSON names no classes, so only a trial shows what comes back. A class whose readings differ from each
        // other has no equals to ask.
        Object copy = read(json);
        if (!Objects.deepEquals(value, copy)
                && (copy.getClass() != value.getClass() || Objects.deepEquals(copy, read(json)))) {
            throw new CodecException(
                    value.getClass(),
                    "does not come back equal from JSON; configure the cache's value type, give every field a"
                            + " concrete type and a property, or use the built-in codec");
        }
        return json;
    }

    @Override
    public Object read(byte[] stored) {
        return Objects.requireNonNull(reader.readValue(stored), "the JSON is null");
    }
}
