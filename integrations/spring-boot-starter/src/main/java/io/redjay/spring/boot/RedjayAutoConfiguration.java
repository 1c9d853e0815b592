package io.redjay.spring.boot;

import io.redjay.RedjayCacheManager;
import io.redjay.annotations.internal.Caches;
import io.redjay.spi.CredentialsProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import javax.cache.CacheManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.cache.autoconfigure.CacheProperties;
import org.springframework.boot.cache.autoconfigure.JCacheManagerCustomizer;
import org.springframework.boot.cache.autoconfigure.JCachePropertiesCustomizer;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;

/** Opens a {@link RedjayCacheManager} with the settings of Spring's environment, and closes it with the context. */
@AutoConfiguration
@Conditional(CacheType.AllowsRedjay.class)
@ConditionalOnMissingBean(CacheManager.class)
@EnableConfigurationProperties(CacheProperties.class)
public final class RedjayAutoConfiguration {
    private final ConfigurableApplicationContext context;

    RedjayAutoConfiguration(ConfigurableApplicationContext context) {
        this.context = context;
    }

    @Bean
    RedjayCacheManager redjayCacheManager(CacheProperties spring) throws IOException {
        EnvironmentSettings environment = new EnvironmentSettings(context.getEnvironment(), spring.getCacheNames());
        Resource file = spring.resolveConfigLocation(spring.getJcache().getConfig());
        // The context's loader, which devtools replaces at each restart, is the one that knows the values' classes.
        RedjayCacheManager manager = Caches.openManager(
                file == null ? null : file.getURI(),
                Objects.requireNonNull(context.getClassLoader()),
                complete(environment.settings(), spring));
        try {
            context.getBeanProvider(JCacheManagerCustomizer.class)
                    .orderedStream()
                    .forEach(each -> each.customize(manager));
            environment.bareCacheNames().forEach(name -> Caches.named(manager, name));
        } catch (RuntimeException e) {
            manager.close();
            throw e;
        }
        return manager;
    }

    private Properties complete(Properties settings, CacheProperties spring) {
        // Fetched now: a connection's thread must not wait for the bean factory while that waits for the connection.
        SslBundles known = context.getBeanProvider(SslBundles.class).getIfAvailable(DefaultSslBundleRegistry::new);
        Function<String, SslBundle> bundles = known::getBundle;
        if (settings.remove(EnvironmentSettings.SSL_BUNDLE) instanceof String name) {
            Servers.addTls(() -> bundles.apply(name), settings, "redjay.");
        }
        if (!settings.containsKey("redjay.uri")) {
            SpringRedisSettings redis = SpringRedisSettings.of(context.getEnvironment());
            Optional.ofNullable(context.getBeanProvider(ServiceConnection.class).getIfAvailable())
                    .flatMap(connection -> connection.servers(redis))
                    .orElseGet(() -> redis.servers(bundles))
                    .addTo(settings);
            redis.addOptionsTo(settings);
        }
        String application = context.getEnvironment().getProperty("spring.application.name", "");
        if (!application.isBlank()) {
            settings.put(Servers.FALLBACK + "key-prefix", application);
        }
        Duration ttl = spring.getRedis().getTimeToLive();
        if (ttl != null && ttl.toMillis() > 0) {
            settings.put(Caches.TTL_PROPERTY, ttl);
        }
        settings.put("redjay.use-system-settings", "false");
        context.getBeanProvider(CredentialsProvider.class)
                .ifAvailable(tokens -> settings.putIfAbsent("redjay.credentials-provider", tokens));
        context.getBeanProvider(JCachePropertiesCustomizer.class)
                .orderedStream()
                .forEach(each -> each.customize(settings));
        return settings;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(DataRedisConnectionDetails.class)
    static class WithSpringDataRedis {
        @Bean
        ServiceConnection redjayServiceConnection(ObjectProvider<DataRedisConnectionDetails> details) {
            return new ServiceConnection(details);
        }
    }
}
