package io.redjay.cdi;

import io.redjay.RedjayCacheManager;
import io.redjay.annotations.internal.CachedMethod;
import io.redjay.annotations.internal.Caches;
import io.redjay.annotations.internal.Container;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.WithAnnotations;
import jakarta.inject.Singleton;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.cache.CacheManager;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResult;
import org.jspecify.annotations.Nullable;

/**
 * Makes the JCache annotations work on beans, and adds a {@link CacheManager} bean unless the application has one. The
 * container finds this class by itself, unless discovery is switched off.
 */
public class RedjayExtension implements Extension {
    private final Map<Class<?>, Map<Method, CachedMethod>> methods = new ConcurrentHashMap<>();
    private final SkippedInterceptors skipped = new SkippedInterceptors();
    private volatile @Nullable Container container;
    private volatile boolean applicationHasManager;

    /** For the container. */
    public RedjayExtension() {}

    void addOwnBeans(@Observes BeforeBeanDiscovery event, BeanManager beans) {
        container = new InBeanManager(beans);
        for (Class<?> type : List.of(CachingInterceptor.class, TransactionEnd.class)) {
            event.addAnnotatedType(type, type.getName());
        }
    }

    <T> void bind(
            @Observes @WithAnnotations({CacheResult.class, CachePut.class, CacheRemove.class, CacheRemoveAll.class})
                    ProcessAnnotatedType<T> event) {
        Class<T> type = event.getAnnotatedType().getJavaClass();
        List<Method> annotated = CachedMethod.in(type);
        // Read now, so that a mistake stops the deployment.
        annotated.forEach(method -> read(method, type));
        event.configureAnnotatedType()
                .filterMethods(method -> annotated.contains(method.getJavaMember()))
                .forEach(method -> method.add(new Cached.Literal()));
    }

    void noticeManager(@Observes ProcessBean<?> event) {
        if (event.getBean().getTypes().contains(CacheManager.class)
                && event.getBean().getQualifiers().contains(Default.Literal.INSTANCE)) {
            applicationHasManager = true;
        }
    }

    void noticeInterceptors(@Observes ProcessBean<?> event) {
        skipped.notice(event);
    }

    void reportInterceptors(@Observes AfterDeploymentValidation event, BeanManager beans) {
        skipped.report(beans, event::addDeploymentProblem);
    }

    void addManager(@Observes AfterBeanDiscovery event) {
        if (!applicationHasManager) {
            ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
            event.<CacheManager>addBean()
                    .types(RedjayCacheManager.class, CacheManager.class, Object.class)
                    // A normal scope would put a proxy in front, which unwrap could not shed.
                    .scope(Singleton.class)
                    .createWith(context -> Caches.openManager(null, classLoader, new Properties()))
                    .destroyWith((manager, context) -> manager.close());
        }
    }

    /** Opens the manager, even behind a proxy, so that bad settings stop the deployment too. */
    void openManager(@Observes AfterDeploymentValidation event) {
        Objects.requireNonNull(container).cacheManager().getURI();
    }

    Function<Method, CachedMethod> methodsOf(Class<?> type) {
        Map<Method, CachedMethod> known = methods.computeIfAbsent(type, absent -> new ConcurrentHashMap<>());
        Function<Method, CachedMethod> reader = method -> read(method, type);
        return method -> known.computeIfAbsent(method, reader);
    }

    private CachedMethod read(Method method, Class<?> type) {
        return CachedMethod.of(method, type, Objects.requireNonNull(container));
    }
}
