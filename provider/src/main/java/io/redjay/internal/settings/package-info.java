/**
 * Turns a manager's URI, properties, the environment and settings files into checked values.
 *
 * <p>This package may touch the JDK, Typesafe Config, SLF4J, {@code io.redjay.spi} and
 * {@link javax.cache.CacheException}. It uses no other part of Redjay and opens no socket.
 *
 * <p>Any value may be a password typed in the wrong place, so no message repeats a value, and no exception from a
 * parser becomes a cause: those quote their input.
 */
@NullMarked
package io.redjay.internal.settings;

import org.jspecify.annotations.NullMarked;
