package io.redjay.internal.codec;

import io.redjay.spi.KeyEncoder;
import io.redjay.spi.ValueCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one cache asks of its {@link Keys} and {@link Values}.
 *
 * @param cacheName for messages only
 * @param classLoader resolves the class names in stored bytes
 * @param maxValueSize the most bytes a value may take before compression
 * @param compress whether large values are compressed where that pays
 * @param allowedClasses packages or classes; empty for the default filter
 * @param immutableTypes names of the classes that the user declared deeply immutable
 * @param compactUuidKeys whether a UUID key is 16 bytes rather than text
 * @param keyType the cache's configured key type, often {@code Object}
 * @param valueType the cache's configured value type, often {@code Object}
 * @param keyEncoder replaces the built-in key encoding
 * @param valueCodec replaces the built-in value encoding
 * @param json whether values are plain JSON, by Jackson
 */
public record CodecOptions(
        String cacheName,
        ClassLoader classLoader,
        long maxValueSize,
        boolean compress,
        List<String> allowedClasses,
        List<String> immutableTypes,
        boolean compactUuidKeys,
        Class<?> keyType,
        Class<?> valueType,
        @Nullable KeyEncoder<?> keyEncoder,
        @Nullable ValueCodec<?> valueCodec,
        boolean json) {}
