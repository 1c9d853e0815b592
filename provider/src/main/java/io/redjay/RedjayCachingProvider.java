package io.redjay;

import io.redjay.internal.jcache.Managers;
import io.redjay.internal.settings.Settings;
import java.net.URI;
import java.util.Objects;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.configuration.OptionalFeature;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * The JCache provider that {@link javax.cache.Caching} finds.
 *
 * <p>A manager's URI is a server address ({@code redis://host:port}, {@code redis-sentinel://host:port#primary-name},
 * and with TLS {@code rediss…}) or a settings file ({@code file:}, {@code jar:} or {@code classpath:}). The default URI
 * takes the address from the setting {@code redjay.uri}. Wherever a URI, class loader or properties are null, the
 * defaults apply.
 */
public final class RedjayCachingProvider implements CachingProvider {
    private final Managers managers = new Managers();

    /** Each instance has its own managers. */
    public RedjayCachingProvider() {}

    @Override
    public CacheManager getCacheManager(
            @Nullable URI uri, @Nullable ClassLoader classLoader, @Nullable Properties properties) {
        return managers.get(
                this, orDefault(uri), orDefault(classLoader), properties != null ? properties : getDefaultProperties());
    }

    @Override
    public CacheManager getCacheManager(@Nullable URI uri, @Nullable ClassLoader classLoader) {
        return getCacheManager(uri, classLoader, null);
    }

    @Override
    public CacheManager getCacheManager() {
        return getCacheManager(null, null, null);
    }

    @Override
    public ClassLoader getDefaultClassLoader() {
        return RedjayCachingProvider.class.getClassLoader();
    }

    @Override
    public URI getDefaultURI() {
        return Settings.DEFAULT_URI;
    }

    @Override
    public Properties getDefaultProperties() {
        return new Properties();
    }

    @Override
    public void close() {
        managers.closeAll();
    }

    @Override
    public void close(@Nullable ClassLoader classLoader) {
        managers.close(null, orDefault(classLoader));
    }

    @Override
    public void close(@Nullable URI uri, @Nullable ClassLoader classLoader) {
        managers.close(orDefault(uri), orDefault(classLoader));
    }

    /** Store-by-reference, the only optional feature, is not supported. */
    @Override
    public boolean isSupported(OptionalFeature feature) {
        return false;
    }

    private URI orDefault(@Nullable URI uri) {
        return Objects.requireNonNullElse(uri, getDefaultURI());
    }

    private ClassLoader orDefault(@Nullable ClassLoader classLoader) {
        return Objects.requireNonNullElse(classLoader, getDefaultClassLoader());
    }
}
