package io.redjay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.redjay.internal.codec.Model.Bean;
import io.redjay.internal.codec.Model.Box;
import io.redjay.internal.codec.Model.Hooked;
import io.redjay.internal.codec.Model.Pair;
import java.io.ByteArrayInputStream;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.hibernate.collection.spi.PersistentBag;
import org.hibernate.proxy.AbstractSerializableProxy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.aop.target.SingletonTargetSource;

class RefusalTest {
    private final Values values = Options.values();

    static final class NeverReads implements Serializable {
        private void readObject(ObjectInputStream in) {
            throw new IllegalStateException("not today");
        }
    }

    static final class Finalized {
        @Override
        @SuppressWarnings({"deprecation", "removal", "Finalize"})
        protected void finalize() {}
    }

    /** What Hibernate puts in the place of a proxy that was never loaded. */
    static final class UnloadedProxy extends AbstractSerializableProxy {
        UnloadedProxy() {
            super("Order", 1L, false, null, null, false);
        }
    }

    static Stream<Arguments> whatCannotBeStoredIsRefusedWithItsPath() throws Exception {
        Runnable lambda = () -> {};
        Object proxy = Proxy.newProxyInstance(
                RefusalTest.class.getClassLoader(),
                new Class<?>[] {Serializable.class},
                (self, method, arguments) -> 1);
        return Stream.of(
                refusal(Thread.currentThread(), "java.lang.Thread is not one of the JDK's data types"),
                refusal(new ByteArrayInputStream(new byte[0]), "transient"),
                refusal(new Scanner(""), "is not Serializable"),
                refusal(new Object(), "is not Serializable"),
                refusal(new Finalized(), "has a finalizer"),
                refusal(lambda, "is a lambda"),
                refusal(proxy, "is a dynamic proxy"),
                refusal(URI.create("file:/a").toURL(), "allowed-classes"),
                refusal(new SingletonTargetSource("x"), "known to run code"),
                refusal(new PersistentBag<>(), "never loaded"),
                refusal(new UnloadedProxy(), "never loaded"));
    }

    private static Arguments refusal(Object part, String reason) {
        return arguments(named(part.getClass().getName(), new Bean(part)), reason);
    }

    @ParameterizedTest
    @MethodSource
    void whatCannotBeStoredIsRefusedWithItsPath(Bean holder, String reason) {
        assertRefused(new Pair(1, List.of(2, Map.of("k", holder))), "at Pair.right[1].values[0].content, ", reason);
    }

    @Test
    void aValueThatCannotBeReadBackIsRefused() {
        assertRefused(new NeverReads(), "not today");
        assertThatThrownBy(() -> Options.values(o -> o.valueType = Long.class).encode("text"))
                .hasMessageContaining("is not the cache's value type");
    }

    @Test
    void aCycleThatCannotBeRebuiltIsRefused() {
        List<Object> parts = new ArrayList<>();
        Pair record = new Pair(parts, 1);
        parts.add(record);
        assertRefused(record, "cannot refer back to it");
        assertRefused(new Hooked(1, record), "a cycle through a record");
        Bean bean = new Bean(null);
        bean.content = new Hooked(1, bean);
        assertRefused(bean, "a class that is not Serializable");
    }

    @Test
    void aGraphThatIsTooDeepIsRefusedOnEitherRoute() {
        assertThat(values.decode(values.encode(chain(400, Box::new)))).isNotNull();
        for (int depth : new int[] {401, 200_000}) {
            assertRefused(chain(depth, Box::new), "nested too deeply");
            assertRefused(chain(depth, next -> new Hooked(1, next)), "nested too deeply");
        }
    }

    @Test
    void aValueOverTheLimitIsRefusedHoweverWellItCompresses() {
        Values small = Options.values(o -> o.maxValueSize = 10_000);
        assertThat(small.encode(new byte[9_990])).hasSizeLessThan(200);
        for (Object large : List.of(new byte[10_000], "x".repeat(10_000), new Hooked(1, new long[2000]))) {
            assertThatThrownBy(() -> small.encode(large))
                    .isInstanceOf(CacheException.class)
                    .hasMessageContaining("max-value-size (10000 bytes)");
            assertThat(small.decode(values.encode(large))).isNull();
        }
    }

    private static Object chain(int depth, UnaryOperator<Object> link) {
        Object head = null;
        for (int i = 0; i < depth; i++) {
            head = link.apply(head);
        }
        return head;
    }

    private void assertRefused(Object value, String... messageParts) {
        assertThatThrownBy(() -> values.encode(value))
                .isInstanceOf(CacheException.class)
                .hasMessageContainingAll(messageParts);
    }
}
