package io.redjay.spring.boot;

import io.redjay.RedjayCacheManager;
import io.redjay.spring.FillMarker;
import io.redjay.spring.RedjaySpringCacheManager;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration;
import org.springframework.boot.cache.autoconfigure.CacheManagerCustomizer;
import org.springframework.boot.cache.autoconfigure.CacheManagerCustomizers;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Role;

/** Switches on Spring's and JCache's annotations, on Redjay's caches unless the application has chosen others. */
@AutoConfiguration(after = RedjayAutoConfiguration.class, before = CacheAutoConfiguration.class)
public final class RedjayCachingAutoConfiguration {
    RedjayCachingAutoConfiguration() {}

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    @ConditionalOnMissingBean
    static FillMarker redjayFillMarker(BeanFactory beans) {
        return new FillMarker(beans);
    }

    @Bean
    @Conditional(CacheType.IsJCache.class)
    @ConditionalOnBean(RedjayCacheManager.class)
    @ConditionalOnMissingBean(CacheManager.class)
    RedjaySpringCacheManager cacheManager(
            RedjayCacheManager manager, ObjectProvider<CacheManagerCustomizer<?>> customizers) {
        return new CacheManagerCustomizers(customizers.orderedStream().toList())
                .customize(new RedjaySpringCacheManager(manager));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(CacheAspectSupport.class)
    @EnableCaching
    static class Annotations {}
}
