package io.redjay.tck.annotations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.matcher.Matchers;
import io.redjay.guice.RedjayModule;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CacheRemove;
import org.junit.jupiter.api.Test;

class GuiceAnnotationsTest extends OwnInterceptorsContract {
    @CacheDefaults(cacheName = "stock")
    public static class Orders {
        @Transactional
        @CacheRemove
        public void sell(String id) {}
    }

    @Transactional
    public static class Unit {
        public void run(Callable<?> work) throws Exception {
            work.call();
        }
    }

    @Override
    Application start(Properties settings, List<Class<?>> beans) {
        return Application.guice(settings, beans);
    }

    @Test
    void aHitInTheApplicationsOwnManagerPassesThroughItsInterceptors() throws Exception {
        here.put("green", "tea");
        Stock guarded = Guice.createInjector(
                        new RedjayModule(one.manager()),
                        binder -> binder.bindInterceptor(
                                Matchers.only(Stock.class), Matchers.any(), call -> "checked " + call.proceed()))
                .getInstance(Stock.class);
        assertThat(guarded.find("tea", NEVER)).isEqualTo("checked green");
    }

    @Test
    void whatOthersCacheBeforeTheCommitIsRemovedAgain() throws Exception {
        Injector injector = Guice.createInjector(
                new RedjayModule(one.manager()), committing(() -> there.find("tea", () -> "before the commit")));

        injector.getInstance(Orders.class).sell("tea");

        assertThat(here.find("tea", () -> "committed")).isEqualTo("committed");
    }

    @Test
    void aRollbackTakesBackWhatTheTransactionStored() throws Exception {
        Injector injector = Guice.createInjector(new RedjayModule(one.manager()));
        Unit unit = injector.getInstance(Unit.class);
        Stock stock = injector.getInstance(Stock.class);

        unit.run(() -> stock.refresh("rice", () -> "kept"));
        assertThatThrownBy(() -> unit.run(() -> {
                    unit.run(() -> stock.refresh("milk", () -> "undone"));
                    stock.find("salt", () -> "undone");
                    throw new IOException("sold out");
                }))
                .hasMessage("sold out");

        assertThat(seenThere("rice")).isEqualTo("kept");
        assertThat(List.of(stock.find("milk", () -> "real"), stock.find("salt", () -> "real")))
                .containsOnly("real");
    }

    @Test
    void transactionsThatWouldEndUnseenAreRefused() {
        Injector injector = Guice.createInjector(committing(() -> null), new RedjayModule(one.manager()));

        assertThatThrownBy(() -> injector.getInstance(Orders.class))
                .hasMessageContaining("Install RedjayModule before");
        assertThat(injector.getInstance(Stock.class)).isNotNull();
    }

    /** Binds its interceptor as Guice Persist does. */
    private static Module committing(Callable<?> beforeCommit) {
        return binder -> binder.bindInterceptor(Matchers.any(), Matchers.annotatedWith(Transactional.class), call -> {
            Object result = call.proceed();
            beforeCommit.call();
            return result;
        });
    }
}
