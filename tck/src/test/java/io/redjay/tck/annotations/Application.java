package io.redjay.tck.annotations;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.redjay.RedjayCacheManager;
import io.redjay.cdi.RedjayExtension;
import io.redjay.guice.RedjayModule;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import javax.cache.CacheManager;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A running container, set up the way that its documentation says. */
public record Application(Function<Class<?>, Object> beans, Runnable stop) implements AutoCloseable {
    @EnableAutoConfiguration
    static class Boot {}

    public static Application spring(Properties settings, List<Class<?>> beans) {
        ConfigurableApplicationContext context = new SpringApplicationBuilder(Boot.class)
                .sources(beans.toArray(Class<?>[]::new))
                .properties(settings)
                .bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .run();
        return new Application(context::getBean, context::close);
    }

    static Application weld(Properties settings, List<Class<?>> beans) {
        return weld(new Weld(), settings, beans);
    }

    static Application weld(Weld weld, Properties settings, List<Class<?>> beans) {
        System.getProperties().putAll(settings);
        try {
            WeldContainer container = weld.disableDiscovery()
                    .skipShutdownHook()
                    .addExtension(new RedjayExtension())
                    .addBeanClasses(beans.toArray(Class<?>[]::new))
                    .initialize();
            return new Application(type -> container.select(type).get(), container::close);
        } finally {
            settings.keySet().forEach(System.getProperties()::remove);
        }
    }

    static Application guice(Properties settings, List<Class<?>> beans) {
        Injector injector = Guice.createInjector(new RedjayModule(settings), binder -> beans.forEach(binder::bind));
        return new Application(injector::getInstance, injector.getInstance(CacheManager.class)::close);
    }

    public <T> T bean(Class<T> type) {
        return type.cast(beans.apply(type));
    }

    public RedjayCacheManager manager() {
        return bean(CacheManager.class).unwrap(RedjayCacheManager.class);
    }

    @Override
    public void close() {
        stop.run();
    }
}
