package io.redjay.spring;

import io.redjay.annotations.internal.Touched;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.interceptor.AbstractCacheInvoker;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/**
 * One call of an annotated method. It owns the misses that the call may fill, and gives them up when the call ends in
 * any way: for a future or a publisher, when that ends.
 *
 * <p>The thread knows of it only so that Spring's resolving of caches, which comes first in a call, can find it. From
 * then on the views hold it, on whichever thread they are used.
 */
final class Invocation implements CacheOperationInvoker {
    private static final ThreadLocal<@Nullable Invocation> CURRENT = new ThreadLocal<>();
    private static final CompletableFuture<?> NO_WRITES = CompletableFuture.completedFuture(null);

    private final CacheOperationInvoker body;
    private final Object target;
    private final Method method;
    private final AbstractCacheInvoker interceptor;

    // Set on the caller's thread, before any other has a part in the call.
    private @Nullable List<FillingCache> fills;
    private boolean postponed;
    private boolean methodFailed;
    private boolean mayWrite;
    private BooleanSupplier puts = () -> false;
    private boolean alwaysRunMethod;
    private boolean untilTransactionEnds;

    private CompletableFuture<?> writes = NO_WRITES;
    private Consumer<Touched> beforeSubscription = touched -> {};
    private boolean subscribed;
    private @Nullable Touched ofSubscriber;

    Invocation(CacheOperationInvoker body, Object target, Method method, AbstractCacheInvoker interceptor) {
        this.body = body;
        this.target = target;
        this.method = method;
        this.interceptor = interceptor;
    }

    static @Nullable Invocation current() {
        return CURRENT.get();
    }

    /** Runs Spring's interceptor in this scope. */
    @Nullable
    Object run(Supplier<@Nullable Object> interception) {
        Invocation outer = CURRENT.get();
        CURRENT.set(this);
        Object result;
        try {
            result = interception.get();
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        } finally {
            CURRENT.set(outer);
        }
        return fills == null && !mayWrite ? result : end(result);
    }

    private @Nullable Object end(@Nullable Object result) {
        LateResult late = result == null ? null : LateResult.of(result.getClass());
        if (result != null && late != null) {
            return late.watch(result, this);
        }
        if (untilTransactionEnds && TransactionSynchronizationManager.isSynchronizationActive()) {
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCompletion(int status) {
                    release();
                }
            });
        } else {
            release();
        }
        return result;
    }

    /** Stands for the method. If the lookups were postponed, they come first, and a hit spares the method. */
    @Override
    public @Nullable Object invoke() {
        try {
            return proceed();
        } catch (ThrowableWrapper e) {
            methodFailed = true;
            throw e;
        }
    }

    boolean methodFailed() {
        return methodFailed;
    }

    private @Nullable Object proceed() {
        alwaysRunMethod = postponed && puts.getAsBoolean();
        return postponed
                ? Objects.requireNonNull(LateResult.of(method.getReturnType())).unlessCached(this::lookUp, body)
                : body.invoke();
    }

    private CompletableFuture<@Nullable ValueWrapper> lookUp() {
        CompletableFuture<@Nullable ValueWrapper> found = CompletableFuture.completedFuture(null);
        for (FillingCache fill : Objects.requireNonNull(fills)) {
            found = found.thenCompose(
                    hit -> hit == null ? fill.lookUpPostponed(errorHandler()) : CompletableFuture.completedFuture(hit));
        }
        found = found.thenApply(hit -> {
            if (hit != null) {
                // One cache's hit may be as stale as any, and must not begin a new life in another.
                release();
            }
            return alwaysRunMethod ? null : hit;
        });
        if (!found.isDone() && runsOnItsOwnThread()) {
            found.handle((hit, failure) -> hit).join();
        }
        return found;
    }

    /** Such a method may block, and expects the thread that its executor has prepared for it. */
    boolean runsOnItsOwnThread() {
        Class<?> type = target.getClass();
        return AnnotationUtils.findAnnotation(ClassUtils.getMostSpecificMethod(method, type), Async.class) != null
                || AnnotationUtils.findAnnotation(type, Async.class) != null;
    }

    void own(FillingCache fill) {
        if (fills == null) {
            fills = new CopyOnWriteArrayList<>();
        }
        fills.add(fill);
    }

    void postpone(FillingCache fill) {
        own(fill);
        postponed = true;
    }

    /** With a {@code @CachePut} that applies, the method runs even after a hit. */
    void addPut(BooleanSupplier applies) {
        BooleanSupplier others = puts;
        puts = () -> others.getAsBoolean() || applies.getAsBoolean();
    }

    void lastUntilTransactionEnds() {
        untilTransactionEnds = true;
    }

    /** Returns whether the method's result comes later, and then makes it wait for this call's writes. */
    boolean expectLateWrites() {
        // Whatever the declared type: of a Kotlin suspending function, only the result shows that it is a publisher.
        mayWrite = true;
        return LateResult.of(method.getReturnType()) != null;
    }

    /** Tells the subscriber's transaction, once there is a subscriber. */
    synchronized void note(Consumer<Touched> touch) {
        if (!subscribed) {
            beforeSubscription = beforeSubscription.andThen(touch);
        } else if (ofSubscriber != null) {
            touch.accept(ofSubscriber);
        }
    }

    /** @param transaction null if the subscriber has none */
    synchronized void subscribedIn(@Nullable Touched transaction) {
        subscribed = true;
        ofSubscriber = transaction;
        if (transaction != null) {
            beforeSubscription.accept(transaction);
        }
    }

    private CacheErrorHandler errorHandler() {
        return interceptor.getErrorHandler();
    }

    /** Starts a write after those before it, and reports its failure as Spring would have. */
    synchronized void write(
            Supplier<CompletableFuture<?>> write, BiConsumer<CacheErrorHandler, RuntimeException> report) {
        writes = writes.thenCompose(
                done -> Futures.recovering(write, failure -> report.accept(errorHandler(), failure)));
    }

    /** Completes when this call's writes have, so that its caller reads them. */
    synchronized CompletableFuture<?> finish() {
        CompletableFuture<?> begun = writes;
        // A publisher can be subscribed to again, and each time answers for its own writes.
        writes = begun.handle((done, failure) -> null);
        return begun.whenComplete((done, failure) -> release());
    }

    void release() {
        if (fills != null) {
            fills.forEach(FillingCache::release);
        }
    }
}
