package io.redjay.tck.annotations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.RedjayCachingProvider;
import io.redjay.annotations.MethodKey;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.UserTransaction;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.annotation.CacheResult;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.transaction.spi.TransactionServices;
import org.junit.jupiter.api.Test;

class WeldAnnotationsTest extends OwnInterceptorsContract {
    static class OwnManager {
        @Produces
        @Singleton
        CacheManager open() {
            Properties properties = new Properties();
            properties.put("owner", "the application");
            return new RedjayCachingProvider().getCacheManager(null, null, properties);
        }

        void close(@Disposes CacheManager manager) {
            manager.close();
        }
    }

    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Guarded {}

    @Guarded
    @Interceptor
    public static class Guard {
        @AroundInvoke
        Object check(InvocationContext call) throws Exception {
            return call.proceed();
        }
    }

    @Guarded
    public static class Vault {
        @CacheResult
        public String secret() {
            return "secret";
        }

        @AroundInvoke
        Object audit(InvocationContext call) throws Exception {
            return call.proceed();
        }
    }

    @Guarded
    @Interceptor
    @Priority(Interceptor.Priority.PLATFORM_AFTER + 800)
    public static class Validation {
        @AroundInvoke
        Object check(InvocationContext call) throws Exception {
            return call.proceed() + ", validated";
        }
    }

    @Guarded
    public static class Safe {
        @CacheResult(cacheName = "safe")
        public String secret() {
            return "secret";
        }
    }

    /** The side of an application server's transaction manager that Weld talks to. */
    private static final class Transactions implements TransactionServices {
        private List<Synchronization> waiting;
        private boolean markedForRollback;

        void begin() {
            waiting = new ArrayList<>();
        }

        void end(int status) {
            List<Synchronization> ended = waiting;
            waiting = null;
            ended.forEach(each -> each.afterCompletion(status));
        }

        @Override
        public void registerSynchronization(Synchronization synchronization) {
            if (markedForRollback) {
                throw new IllegalStateException(new RollbackException());
            }
            waiting.add(synchronization);
        }

        @Override
        public boolean isTransactionActive() {
            return waiting != null;
        }

        @Override
        public UserTransaction getUserTransaction() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void cleanup() {}
    }

    @Override
    Application start(Properties settings, List<Class<?>> beans) {
        return Application.weld(settings, beans);
    }

    @Test
    void theApplicationsOwnManagerTakesThePlaceOfTheDefault() throws Exception {
        try (Application application = start(settings(cluster.uri()), List.of(Stock.class, OwnManager.class))) {
            application.bean(Stock.class).put("green", "tea");
            assertThat(application.manager().getProperties()).containsEntry("owner", "the application");
            assertThat(application.manager().getCacheNames()).contains("stock");
        }
    }

    @Test
    void interceptorsThatAHitWouldSkipStopTheDeployment() {
        assertThatThrownBy(() -> Application.weld(
                        new Weld().addInterceptor(Guard.class),
                        settings(cluster.uri()),
                        List.of(Vault.class, Guard.class, Stock.class)))
                .hasMessageContainingAll("Vault.secret()", Guard.class.getName(), "Vault.audit", "@Priority below 5000")
                .hasMessageNotContaining("Stock");
    }

    @Test
    void aHitPassesThroughAnInterceptorOfThePlatformsLastRange() throws Exception {
        try (Application application = start(settings(cluster.uri()), List.of(Safe.class, Validation.class))) {
            Safe safe = application.bean(Safe.class);
            assertThat(safe.secret()).isEqualTo("secret, validated");
            assertThat(safe.secret()).isEqualTo("secret, validated");
            assertThat(application.manager().getCache("safe").get(MethodKey.of()))
                    .isEqualTo("secret");
        }
    }

    @Test
    void badSettingsStopTheDeployment() {
        Properties settings = settings(cluster.uri());
        settings.put("redjay.timeout", "soon");
        assertThatThrownBy(() -> start(settings, Stock.BEANS).close()).hasStackTraceContaining("redjay.timeout");
    }

    @Test
    void aTransactionLeavesNoWrongEntry() throws Exception {
        Transactions transactions = new Transactions();
        try (Application application =
                Application.weld(new Weld().addServices(transactions), settings(cluster.uri()), Stock.BEANS)) {
            Stock stock = application.bean(Stock.class);
            transactions.begin();
            stock.remove("tea");
            stock.put("kept", "milk");
            there.find("tea", () -> "read before the commit");
            transactions.end(Status.STATUS_COMMITTED);
            assertThat(stock.find("tea", () -> "committed")).isEqualTo("committed");
            assertThat(seenThere("milk")).isEqualTo("kept");

            transactions.begin();
            stock.put("undone", "milk");
            stock.find("salt", () -> "undone");
            transactions.end(Status.STATUS_ROLLEDBACK);
            assertThat(List.of(stock.find("milk", () -> "real"), stock.find("salt", () -> "real")))
                    .containsOnly("real");

            transactions.begin();
            stock.put("new", "rice");
            there.remove("rice");
            there.find("rice", () -> "old");
            transactions.end(Status.STATUS_COMMITTED);
            assertThat(stock.find("rice", () -> "new")).isEqualTo("new");

            transactions.begin();
            transactions.markedForRollback = true;
            stock.put("undone", "oil");
            assertThat(stock.find("jam", () -> "undone")).isEqualTo("undone");
            transactions.end(Status.STATUS_ROLLEDBACK);
            assertThat(List.of(stock.find("oil", () -> "real"), stock.find("jam", () -> "real")))
                    .containsOnly("real");
        }
    }
}
