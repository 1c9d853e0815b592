package io.redjay.guice;

import com.google.inject.Binder;
import com.google.inject.Binding;
import com.google.inject.ProvisionException;
import com.google.inject.spi.ConstructorBinding;
import com.google.inject.spi.ProvisionListener;
import io.redjay.annotations.internal.Touched;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/**
 * Cleans up when a transaction has ended. Guice has no notion of one, but Guice Persist, MyBatis and Jakarta
 * each call their annotation {@code Transactional}. So a transaction is a thread's outermost call of such a method, and
 * it counts as rolled back if any such method has thrown: to drop an entry is never wrong.
 */
final class Transactions implements MethodInterceptor {
    private static final class Transaction {
        final Touched touched = new Touched(false);
        boolean failed;
    }

    private static final ThreadLocal<@Nullable Transaction> CURRENT = new ThreadLocal<>();

    void bindTo(Binder binder) {
        binder.bindInterceptor(type -> isOpen(type) && isMarked(type), Transactions::isOpen, this);
        binder.bindInterceptor(
                type -> isOpen(type) && !isMarked(type) && hasMarkedMethod(type),
                method -> isOpen(method) && isMarked(method),
                this);
        binder.bindListener(this::comesTooLateIn, new ProvisionListener() {
            @Override
            public <T> void onProvision(ProvisionInvocation<T> provision) {
                throw new ProvisionException(provision.getBinding().getKey().getTypeLiteral()
                        + " is @Transactional, and Redjay must see its transactions end, or an entry could stay wrong."
                        + " Install RedjayModule before the modules that bind interceptors.");
            }
        });
    }

    /** Does nothing outside a transaction. */
    static void note(Consumer<Touched> touch) {
        Transaction transaction = CURRENT.get();
        if (transaction != null) {
            touch.accept(transaction.touched);
        }
    }

    @Override
    public @Nullable Object invoke(MethodInvocation call) throws Throwable {
        Transaction outer = CURRENT.get();
        Transaction transaction = Objects.requireNonNullElseGet(outer, Transaction::new);
        CURRENT.set(transaction);
        try {
            return call.proceed();
        } catch (Throwable thrown) {
            transaction.failed = true;
            throw thrown;
        } finally {
            if (outer == null) {
                CURRENT.remove();
                transaction.touched.ended(!transaction.failed);
            }
        }
    }

    /** Interceptors run in the order in which they were bound, and any earlier one may be the one that commits. */
    private boolean comesTooLateIn(Binding<?> binding) {
        return binding instanceof ConstructorBinding<?> constructed
                && constructed.getMethodInterceptors().values().stream().anyMatch(chain -> chain.indexOf(this) > 0);
    }

    private static boolean isOpen(Class<?> type) {
        return !Modifier.isFinal(type.getModifiers());
    }

    private static boolean isOpen(Method method) {
        return !method.isSynthetic() && method.getDeclaringClass() != Object.class;
    }

    private static boolean hasMarkedMethod(Class<?> type) {
        Stream<Method> declared = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()));
        return Stream.concat(declared, Stream.of(type.getMethods())).anyMatch(Transactions::isMarked);
    }

    private static boolean isMarked(AnnotatedElement element) {
        return Stream.of(element.getAnnotations())
                .anyMatch(each -> each.annotationType().getSimpleName().equals("Transactional"));
    }
}
