package io.redjay.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.net.URI;
import java.util.Map;
import java.util.Properties;
import javax.cache.CacheException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Loads settings from the given sources alone, whatever this JVM's class path, properties and environment hold. */
final class Loads {
    static final ClassLoader NO_FILES = ClassLoader.getPlatformClassLoader();

    private Loads() {}

    static Properties properties(Object... keysAndValues) {
        Properties properties = new Properties();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            properties.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return properties;
    }

    static Settings load(URI uri, Properties properties) {
        return Settings.load(uri, NO_FILES, properties, new Properties(), null);
    }

    static Settings with(Object... keysAndValues) {
        return load(Settings.DEFAULT_URI, properties(keysAndValues));
    }

    static CacheSettings cacheWith(String setting, Object value) {
        return with("redjay.defaults." + setting, value).cache("any", Map.of());
    }

    /** Returns the message of a refusal, which must be the only text that it carries. */
    static String refusal(ThrowingCallable load) {
        CacheException refusal = catchThrowableOfType(CacheException.class, load);
        assertThat(refusal).as("the refusal").isNotNull().hasNoCause().hasNoSuppressedExceptions();
        return refusal.getMessage();
    }
}
