package io.redjay.spring.boot;

import io.redjay.ManagerMetrics;
import io.redjay.RedjayCacheManager;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.annotation.Bean;

/** Adds the health indicator {@code redjay}, which never waits for Redis. */
@AutoConfiguration(after = RedjayAutoConfiguration.class)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnSingleCandidate(RedjayCacheManager.class)
@ConditionalOnEnabledHealthIndicator("redjay")
public final class RedjayHealthAutoConfiguration {
    /** Not {@code DOWN}: all instances lose Redis together, and a load balancer would drop them while they still serve. */
    private static final String DEGRADED = "DEGRADED";

    RedjayHealthAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean(name = "redjayHealthIndicator")
    HealthIndicator redjayHealthIndicator(RedjayCacheManager manager) {
        return () -> {
            ManagerMetrics now = manager.metrics();
            return Health.status(now.available() ? Status.UP.getCode() : DEGRADED)
                    .withDetail("redis", now.description())
                    .withDetail("answering", now.primaries())
                    .withDetail("outageTime", now.outageTime().toString())
                    .build();
        };
    }
}
