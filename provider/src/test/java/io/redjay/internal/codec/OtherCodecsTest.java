package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.internal.codec.Model.Point;
import io.redjay.spi.ValueCodec;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;

@SuppressWarnings("UnnecessaryStringBuilder") // It is the mutable value under test.
class OtherCodecsTest {
    record Event(String name, Instant at, List<Point> points) {}

    public static final class Counter {
        public int count = 3;
    }

    private final Values custom = Options.values(o -> o.valueCodec = new ValueCodec<StringBuilder>() {
        @Override
        public byte[] encode(StringBuilder value) {
            return value.toString().getBytes(UTF_8);
        }

        @Override
        public StringBuilder decode(byte[] bytes) {
            return new StringBuilder(new String(bytes, UTF_8));
        }
    });

    @Test
    void jsonIsPlainBothWays() {
        Event event = new Event("a", Instant.EPOCH, List.of(new Point(1, 2)));
        String text = "{\"name\":\"a\",\"at\":\"1970-01-01T00:00:00Z\",\"points\":[{\"x\":1,\"y\":2}]}";
        assertThat(json(Event.class).encode(event)).asString(UTF_8).isEqualTo(text);
        assertThat(json(Event.class).decode((" " + text).getBytes(UTF_8))).isEqualTo(event);
        assertThat(json(Object.class).encode(Map.of("k", "v".repeat(9000)))).startsWith('{');
    }

    @Test
    void jsonOfAnotherShapeIsAMiss() {
        Values points = json(Point.class);
        for (String text :
                List.of("", "null", "[]", "{\"x\":1}", "{\"x\":1,\"y\":2,\"z\":3}", "{\"x\":1,\"y\":2} 1", "\0")) {
            assertThat(points.decode(text.getBytes(UTF_8))).as(text).isNull();
        }
    }

    @Test
    void whatJsonWouldChangeIsRefused() {
        for (Object value : List.of(new Point(1, 2), 5L, new Counter())) {
            assertThatThrownBy(() -> json(Object.class).encode(value))
                    .isInstanceOf(CacheException.class)
                    .hasMessageContaining("configure the cache's value type");
        }
    }

    @Test
    void aMutableJsonValueIsPrivateToEachHit() {
        Retained retained = Options.retain(json(Counter.class), new Counter());
        ((Counter) Options.hit(retained)).count++;
        assertThat(((Counter) Options.hit(retained)).count).isEqualTo(3);
    }

    @Test
    void withoutJacksonOnlyJsonFailsAndSaysWhatToAdd() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !entry.contains("jackson")) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Runnable application = (Runnable) loader.loadClass(AsksForJson.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThatThrownBy(application::run)
                    .hasMessageContaining("add the dependency tools.jackson.core:jackson-databind");
        }
    }

    @Test
    void aValueCodecGetsAHeaderCompressionAndCopies() {
        for (String text : List.of("", "\0", "long ".repeat(5000))) {
            assertThat(custom.encode(new StringBuilder(text))).startsWith(1).hasSizeLessThan(500);
            Retained retained = Options.retain(custom, new StringBuilder(text));
            ((StringBuilder) Options.hit(retained)).append("changed");
            assertThat(Options.hit(retained)).hasToString(text);
        }
    }

    @Test
    void theBytesOfAnotherCodecAreAMiss() {
        assertThat(custom.decode(Options.values().encode("text"))).isNull();
        assertThat(Options.values().decode(custom.encode(new StringBuilder()))).isNull();
        assertThatThrownBy(() -> custom.encode(1)).isInstanceOf(CacheException.class);
    }

    private static Values json(Class<?> type) {
        return Options.values(o -> {
            o.json = true;
            o.valueType = type;
        });
    }

    public static final class AsksForJson implements Runnable {
        @Override
        public void run() {
            Options.values().encode(new Point(1, 2));
            Options.values(o -> o.json = true);
        }
    }
}
