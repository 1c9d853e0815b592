package io.redjay.spring.boot;

import io.redjay.RedjayCacheManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.hibernate.autoconfigure.HibernatePropertiesCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Puts Hibernate's second-level cache on the application's manager, if {@code redjay-hibernate} is present. */
@AutoConfiguration
@ConditionalOnClass(value = HibernatePropertiesCustomizer.class, name = RedjayHibernateAutoConfiguration.REGION_FACTORY)
public final class RedjayHibernateAutoConfiguration {
    static final String REGION_FACTORY = "io.redjay.hibernate.RedjayRegionFactory";
    private static final String FACTORY_SETTING = "hibernate.cache.region.factory_class";

    RedjayHibernateAutoConfiguration() {}

    @Bean
    HibernatePropertiesCustomizer redjayHibernateProperties(
            ObjectProvider<RedjayCacheManager> managers, Environment environment) {
        return properties -> {
            RedjayCacheManager manager = managers.getIfUnique();
            if (manager != null) {
                properties.putIfAbsent(FACTORY_SETTING, "redjay");
                properties.putIfAbsent("hibernate.redjay.cache_manager", manager);
            } else if (CacheType.isNone(environment) && !properties.containsKey(FACTORY_SETTING)) {
                // Or Hibernate would take the only region factory that it finds, and connect after all.
                properties.putIfAbsent("hibernate.cache.use_second_level_cache", "false");
            }
        };
    }
}
