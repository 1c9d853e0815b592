package io.redjay.tck.annotations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import com.google.inject.matcher.Matchers;
import io.redjay.guice.RedjayModule;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class GuiceAnnotationsTest extends OwnInterceptorsContract {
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
}
