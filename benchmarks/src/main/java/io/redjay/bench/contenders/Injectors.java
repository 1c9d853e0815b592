package io.redjay.bench.contenders;

import static java.util.Objects.requireNonNull;

import com.google.inject.Guice;
import io.redjay.bench.measure.Stage;
import io.redjay.cdi.RedjayExtension;
import io.redjay.guice.RedjayModule;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Singleton;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/** Redjay's own interceptors for the JCache annotations, with its defaults. */
public enum Injectors implements Beans {
    CDI,
    GUICE;

    /** How the row's manager gets into the container. */
    static class Managers {
        private static @Nullable CacheManager current;

        @Produces
        @Singleton
        static CacheManager manager() {
            return requireNonNull(current);
        }
    }

    @Override
    public String label() {
        return Redjay.DEFAULTS.label();
    }

    @Override
    @SuppressWarnings("unchecked") // CDI's varargs of Class
    public <T> T bean(Stage stage, Class<T> type) {
        CacheManager manager = Redjay.DEFAULTS.manager(stage);
        if (this == GUICE) {
            return Guice.createInjector(new RedjayModule(manager)).getInstance(type);
        }
        System.setProperty("org.jboss.logging.provider", "slf4j");
        Managers.current = manager;
        SeContainer container = SeContainerInitializer.newInstance()
                .disableDiscovery()
                .addExtensions(new RedjayExtension())
                .addBeanClasses(Managers.class, type)
                .initialize();
        return stage.own(container).select(type).get();
    }
}
