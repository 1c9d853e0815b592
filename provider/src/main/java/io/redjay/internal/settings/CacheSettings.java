package io.redjay.internal.settings;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one cache, with every source and default applied.
 *
 * @param ttl how long an entry lives after a write, or null
 * @param ttlJitter each write's TTL is {@code ttl} plus a random part of this; zero if none
 * @param idle how long an entry lives after an access, or null
 * @param refreshAhead how long before its expiry a hit reloads an entry; zero if it does not
 * @param grace how long after its expiry an entry stands in for a loader that fails; zero if it does not
 * @param loadTimeout how long others wait for a loader
 * @param nearCacheEnabled whether entries are kept in this JVM
 * @param nearCacheMaxEntries the most entries kept in this JVM; 0 for no limit
 * @param onFailure what reads do in an outage
 * @param maxValueSize the largest encoded value in bytes, at most 512 MiB
 * @param compress whether large values are compressed
 * @param codec {@code built-in}, {@code json} or the name of a {@code ValueCodec} class
 * @param allowedClasses the packages and classes that decoding may build; empty for the default filter
 * @param immutableTypes the names of classes whose instances may be shared between callers
 * @param compactUuidKeys whether a UUID key is 16 bytes instead of text
 */
public record CacheSettings(
        @Nullable Duration ttl,
        Duration ttlJitter,
        @Nullable Duration idle,
        Duration refreshAhead,
        Duration grace,
        Duration loadTimeout,
        boolean nearCacheEnabled,
        long nearCacheMaxEntries,
        OnFailure onFailure,
        long maxValueSize,
        boolean compress,
        String codec,
        List<String> allowedClasses,
        List<String> immutableTypes,
        boolean compactUuidKeys) {

    public CacheSettings {
        allowedClasses = List.copyOf(allowedClasses);
        immutableTypes = List.copyOf(immutableTypes);
    }
}
