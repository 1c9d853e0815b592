package io.redjay.spring.boot;

import io.redjay.RedjayCachingProvider;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** What {@code spring.cache.type} leaves to Redjay. */
final class CacheType {
    private CacheType() {}

    static boolean isNone(Environment environment) {
        return of(environment).equalsIgnoreCase("none");
    }

    private static String of(Environment environment) {
        return environment.getProperty("spring.cache.type", "jcache").strip();
    }

    /** Another type may serve the annotations while Redjay still serves Hibernate. */
    static final class AllowsRedjay implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            String redjay = RedjayCachingProvider.class.getName();
            return !isNone(context.getEnvironment())
                    && context.getEnvironment()
                            .getProperty("spring.cache.jcache.provider", redjay)
                            .equals(redjay);
        }
    }

    static final class IsJCache implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return of(context.getEnvironment()).equalsIgnoreCase("jcache");
        }
    }
}
