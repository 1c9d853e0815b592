package io.redjay.internal.codec.types;

import java.io.ObjectInputFilter;
import org.jspecify.annotations.Nullable;

/** What a reader that is not an object stream is about to build, in the terms of the JVM's serial filter. */
public record ReadStep(@Nullable Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
        implements ObjectInputFilter.FilterInfo {}
