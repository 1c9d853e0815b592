package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollingDeployTest {
    /** With a fixed serialVersionUID, which is when the JDK misreads in silence. */
    private static final String ITEM = "static class Base implements Serializable { int inherited; }"
            + " static class Item extends Base { static final long serialVersionUID = 1;"
            + " int count = 3; String name = \"n\"; List<String> tags; }";

    @TempDir
    Path directory;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a field added         | int count = 3;       | int count = 3; int extra;
            a field removed       | int count = 3;       | ''
            a field renamed       | String name          | String title
            a field retyped       | int count            | long count
            an element retyped    | List<String>         | List<Long>
            made transient        | int count            | transient int count
            a superclass changed  | int inherited;       | int other;
            a new version number  | serialVersionUID = 1 | serialVersionUID = 2
            """)
    void aClassThatChangedShapeIsACountedMissBothWays(String change, String before, String after) throws Exception {
        Compiled old = version(ITEM, "new Item()");
        Compiled next = version(ITEM.replace(before, after), "new Item()");
        assertMisses(old, next);
        assertMisses(next, old);
    }

    @Test
    void aRecordWithItsComponentsSwappedIsAMiss() throws Exception {
        assertMisses(version("record R(int a, int b) {}", "new R(1, 2)"), version("record R(int b, int a) {}", "1"));
    }

    @Test
    void aClassOrEnumConstantThatIsGoneIsAMiss() throws Exception {
        Compiled next = version("enum Size { SMALL }", "1");
        assertMisses(version(ITEM, "new Item()"), next);
        assertMisses(version("enum Size { SMALL, LARGE }", "Size.LARGE"), next);
    }

    @Test
    void reorderedConstantsAndFieldsAndNewMethodsStillHit() throws Exception {
        String value = "List.of(Size.LARGE, EnumSet.of(Size.SMALL), new EnumMap<>(Map.of(Size.LARGE, new Item())))";
        Compiled old = version("enum Size { SMALL, LARGE } static class Item { int a = 1; int b = 2; }", value);
        Compiled next = version(
                "enum Size { LARGE, HUGE, SMALL } static class Item { int b = 2; int a = 1; void more() {} }", value);
        for (Object stored : (List<?>) old.value()) {
            assertThat(Portrait.of(next.values().decode(old.values().encode(stored))))
                    .isEqualTo(Portrait.of(stored));
        }
    }

    @Test
    void anUnreadableClassIsLoggedOnce() throws Exception {
        Compiled old = Compiled.of(directory, ITEM, "new Item()");
        byte[] stored = old.values().encode(old.value());
        Values values = Options.values();
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream original = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            values.decode(stored);
            values.decode(stored);
        } finally {
            System.setErr(original);
        }
        assertThat(log.toString(UTF_8)).containsOnlyOnce("app.App$Item");
        assertThat(values.unreadableCount()).isEqualTo(2);
    }

    @Test
    void aClassThatTheManagersLoaderCannotSeeIsRefused() throws Exception {
        Object value = Compiled.of(directory, ITEM, "new Item()").value();
        assertThatThrownBy(() -> Options.values().encode(value))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("not visible to the cache manager's class loader");
        assertThatThrownBy(() -> version(ITEM, "1").values().encode(value)).hasMessageContaining("is another class");
    }

    @Test
    void nothingPinsTheClassLoader() throws Exception {
        WeakReference<ClassLoader> loader = useAndDrop();
        await().until(() -> {
            System.gc();
            return loader.refersTo(null);
        });
    }

    private WeakReference<ClassLoader> useAndDrop() throws Exception {
        Compiled app = Compiled.of(
                directory,
                // Not a record: calling a record's equals may pin its loader by itself.
                ITEM + " public enum Size { SMALL } public static class Key { public Size size = Size.SMALL;"
                        + " public boolean equals(Object o) { return o instanceof Key k && k.size == size; } }",
                "List.of(new Key(), new Item(), Collections.unmodifiableList("
                        + "new ArrayList<>(List.of(new Item()))), List.of(new Item(), new BitSet()))");
        List<?> objects = (List<?>) app.value();
        Object key = objects.get(0);
        objects.forEach(value -> Options.hit(Options.retain(app.values(), value)));
        Keys keys = Options.keys(o -> o.loader = app.loader());
        assertThat(keys.decode(keys.encode(new byte[0], keys.retain(key).value()), 0)
                        .equals(key))
                .isTrue();
        Values json = Options.values(o -> {
            o.loader = app.loader();
            o.json = true;
            o.valueType = key.getClass();
        });
        Options.retain(json, key);
        app.loader().close();
        return new WeakReference<>(app.loader());
    }

    private Compiled version(String declarations, String value) throws Exception {
        // The value alone, and beside something that needs JDK serialization.
        return Compiled.of(directory, declarations, "List.of(%1$s, List.of(%1$s, new BitSet()))".formatted(value));
    }

    private static void assertMisses(Compiled writer, Compiled reader) throws Exception {
        Values values = reader.values();
        for (Object value : (List<?>) writer.value()) {
            assertThat(values.decode(writer.values().encode(value))).isNull();
        }
        assertThat(values.unreadableCount()).isEqualTo(2);
    }
}
