package io.redjay.internal.codec;

import java.io.IOException;

/** One way to store a cache's values. Whatever a method throws is a refusal or a miss. Thread-safe. */
interface Format {
    byte[] write(Object value) throws IOException, ReflectiveOperationException;

    Object read(byte[] stored) throws IOException, ReflectiveOperationException;
}
