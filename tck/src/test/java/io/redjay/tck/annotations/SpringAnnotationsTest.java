package io.redjay.tck.annotations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** This class path has none of the starter's optional dependencies but Micrometer. */
class SpringAnnotationsTest extends AnnotationsContract {
    @Override
    Application start(Properties settings, List<Class<?>> beans) {
        return Application.spring(settings, beans);
    }

    @Test
    void nullIsCached() throws Exception {
        here.find("nothing", () -> null);
        assertThat(seenThere("nothing")).isNull();
    }
}
