package io.redjay.spring.boot;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.redjay.RedjayCacheManager;
import io.redjay.RedjayMeters;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;

/** Adds Redjay's meters to the application's registries. Spring Boot's own would miss the caches made after the start. */
@AutoConfiguration(after = RedjayAutoConfiguration.class)
@ConditionalOnClass(MeterBinder.class)
@ConditionalOnSingleCandidate(RedjayCacheManager.class)
public final class RedjayMetricsAutoConfiguration {
    RedjayMetricsAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean
    RedjayMeters redjayMeters(RedjayCacheManager manager) {
        return new RedjayMeters(manager);
    }
}
