package io.redjay.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.spring.boot.RedjayHibernateAutoConfiguration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.hibernate.autoconfigure.HibernatePropertiesCustomizer;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** What the starter tells Hibernate. The Spring Boot example runs Hibernate with it. */
class HibernateTest extends WithRedis {
    private static final String FACTORY = "hibernate.cache.region.factory_class";

    private final ApplicationContextRunner jpa =
            application.withConfiguration(AutoConfigurations.of(RedjayHibernateAutoConfiguration.class));

    @Test
    void theManagerIsSharedUnlessTheApplicationNamesAnotherFactory() {
        jpa.run(context -> {
            assertThat(customized(context, Map.of()))
                    .containsEntry(FACTORY, "redjay")
                    .containsEntry("hibernate.redjay.cache_manager", managerOf(context));
            assertThat(customized(context, Map.of(FACTORY, "jcache"))).containsEntry(FACTORY, "jcache");
        });
    }

    @Test
    void switchingCachingOffReachesHibernate() {
        jpa.withPropertyValues("spring.cache.type=none")
                .run(context -> assertThat(customized(context, Map.of()))
                        .isEqualTo(Map.of("hibernate.cache.use_second_level_cache", "false")));
    }

    @Test
    void withoutTheModuleHibernateIsLeftAlone() {
        jpa.withClassLoader(new FilteredClassLoader("io.redjay.hibernate"))
                .run(context -> assertThat(context).doesNotHaveBean(HibernatePropertiesCustomizer.class));
    }

    private static Map<String, Object> customized(ApplicationContext context, Map<String, Object> own) {
        Map<String, Object> properties = new HashMap<>(own);
        context.getBean(HibernatePropertiesCustomizer.class).customize(properties);
        return properties;
    }
}
