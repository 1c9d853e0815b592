package io.redjay.guice;

import com.google.inject.AbstractModule;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.TypeLiteral;
import com.google.inject.matcher.Matchers;
import com.google.inject.spi.TypeEncounter;
import com.google.inject.spi.TypeListener;
import io.redjay.annotations.internal.CachedMethod;
import io.redjay.annotations.internal.Caches;
import io.redjay.annotations.internal.Container;
import io.redjay.annotations.internal.Touched;
import java.lang.reflect.Method;
import java.util.Properties;
import java.util.function.Consumer;
import javax.cache.CacheManager;

/**
 * Makes the JCache annotations work on the objects that an injector creates, and binds {@link CacheManager}.
 *
 * <pre>{@code
 * Injector injector = Guice.createInjector(new RedjayModule(), new ShopModule());
 * }</pre>
 *
 * <p>Install it before the module that makes {@code @Transactional} work. Guice closes nothing, so close that
 * manager when the application ends.
 */
public final class RedjayModule extends AbstractModule {
    private final Provider<CacheManager> manager;

    /** Opens a manager with the settings of {@code redjay.conf}, system properties and {@code REDJAY_URI}. */
    public RedjayModule() {
        this(new Properties());
    }

    /** Opens a manager with {@code redjay.*} settings that win over those of all other sources. */
    public RedjayModule(Properties settings) {
        ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
        this.manager = () -> Caches.openManager(null, classLoader, settings);
    }

    /** Uses the application's own manager, with the caches that it has configured there. */
    public RedjayModule(CacheManager manager) {
        this.manager = () -> manager;
    }

    @Override
    protected void configure() {
        bind(CacheManager.class).toProvider(manager).asEagerSingleton();
        new Transactions().bindTo(binder());
        Container container = new InInjector(getProvider(Injector.class));
        bindListener(Matchers.any(), new TypeListener() {
            @Override
            public <I> void hear(TypeLiteral<I> type, TypeEncounter<I> encounter) {
                intercept(type.getRawType(), encounter, container);
            }
        });
    }

    private static void intercept(Class<?> type, TypeEncounter<?> encounter, Container container) {
        try {
            for (Method method : CachedMethod.in(type)) {
                CachedMethod cached = CachedMethod.of(method, type, container);
                encounter.bindInterceptor(
                        Matchers.only(method),
                        call -> cached.invoke(call.getThis(), call.getArguments(), call::proceed));
            }
        } catch (IllegalArgumentException misuse) {
            encounter.addError("%s", misuse.getMessage());
        }
    }

    private record InInjector(Provider<Injector> injector) implements Container {
        @Override
        public CacheManager cacheManager() {
            return instanceOf(CacheManager.class);
        }

        @Override
        public <T> T instanceOf(Class<T> type) {
            return injector.get().getInstance(type);
        }

        @Override
        public void note(Consumer<Touched> touch) {
            Transactions.note(touch);
        }
    }
}
