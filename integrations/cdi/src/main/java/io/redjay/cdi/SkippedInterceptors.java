package io.redjay.cdi;

import jakarta.annotation.Priority;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Decorator;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.enterprise.inject.spi.InterceptionType;
import jakarta.enterprise.inject.spi.Interceptor;
import jakarta.enterprise.inject.spi.Prioritized;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.interceptor.AroundInvoke;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.cache.annotation.CacheResult;

/** Finds what CDI runs inside the caching interceptor. A hit skips that, and it may be a check of the caller's rights. */
final class SkippedInterceptors {
    private final List<Bean<?>> inner = new ArrayList<>();
    private final List<AnnotatedType<?>> cached = new ArrayList<>();

    synchronized void notice(ProcessBean<?> event) {
        Bean<?> bean = event.getBean();
        if (bean instanceof Interceptor<?> interceptor) {
            if (interceptor.intercepts(InterceptionType.AROUND_INVOKE) && runsInside(event)) {
                inner.add(bean);
            }
        } else if (bean instanceof Decorator<?>) {
            inner.add(bean);
        } else if (event.getAnnotated() instanceof AnnotatedType<?> type
                && type.getMethods().stream().anyMatch(method -> method.isAnnotationPresent(CacheResult.class))) {
            cached.add(type);
        }
    }

    private static boolean runsInside(ProcessBean<?> interceptor) {
        if (interceptor.getBean() instanceof Prioritized synthetic) {
            return synthetic.getPriority() >= CachingInterceptor.PRIORITY;
        }
        Priority priority = interceptor.getAnnotated() == null
                ? null
                : interceptor.getAnnotated().getAnnotation(Priority.class);
        return interceptor.getBean().getBeanClass() != CachingInterceptor.class
                && (priority == null || priority.value() >= CachingInterceptor.PRIORITY);
    }

    synchronized void report(BeanManager beans, Consumer<DeploymentException> problems) {
        for (AnnotatedType<?> type : cached) {
            for (AnnotatedMethod<?> method : type.getMethods()) {
                List<String> skipped =
                        method.isAnnotationPresent(CacheResult.class) ? around(method, type, beans) : List.of();
                if (!skipped.isEmpty()) {
                    problems.accept(new DeploymentException(
                            "A cache hit of " + method.getJavaMember() + " would skip " + skipped
                                    + ", and with that any check of the caller's rights. Give an interceptor a @Priority below "
                                    + CachingInterceptor.PRIORITY
                                    + ", or move the cached method to a bean of its own."));
                }
            }
        }
        cached.clear();
        inner.clear();
    }

    private List<String> around(AnnotatedMethod<?> method, AnnotatedType<?> type, BeanManager beans) {
        Set<Class<?>> bindings = new HashSet<>();
        addBindings(type.getAnnotations(), bindings, beans);
        addBindings(method.getAnnotations(), bindings, beans);
        List<String> names = new ArrayList<>();
        for (Bean<?> bean : inner) {
            if (bean instanceof Interceptor<?> interceptor
                    ? interceptor.getInterceptorBindings().stream()
                            .allMatch(each -> bindings.contains(each.annotationType()))
                    : type.getTypeClosure().contains(((Decorator<?>) bean).getDelegateType())) {
                names.add(bean.getBeanClass().getName());
            }
        }
        type.getMethods().stream()
                .filter(own -> own.isAnnotationPresent(AroundInvoke.class))
                .forEach(own -> names.add(own.getJavaMember().toString()));
        return names;
    }

    private static void addBindings(Set<Annotation> annotations, Set<Class<?>> bindings, BeanManager beans) {
        for (Annotation annotation : annotations) {
            Class<? extends Annotation> kind = annotation.annotationType();
            if ((beans.isInterceptorBinding(kind) || beans.isStereotype(kind)) && bindings.add(kind)) {
                addBindings(Set.of(kind.getAnnotations()), bindings, beans);
            }
        }
    }
}
