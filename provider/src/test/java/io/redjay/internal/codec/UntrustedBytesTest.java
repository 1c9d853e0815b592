package io.redjay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.harness.ChildJvm;
import io.redjay.internal.codec.Model.Box;
import io.redjay.internal.codec.Model.Hooked;
import io.redjay.internal.codec.Model.Point;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.target.SingletonTargetSource;

class UntrustedBytesTest {
    private final Values values = Options.values();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "00",
                "01",
                "0110",
                "011000", // empty, a lease, cut short, null
                "7b7d",
                "aced0005",
                "02100502", // JSON, a bare object stream, a later version
                "0110050200",
                "01100302ff", // a byte too many, malformed UTF-8
                "011031ffffffff07",
                "011038ffffffff07", // two billion longs, and list elements
                "0190ffffff1f00", // 64 MiB from one compressed byte
                "0110380101" + "05" // a reference to nothing
            })
    void corruptOrForeignBytesAreACountedMiss(String hex) {
        assertThat(values.decode(HexFormat.of().parseHex(hex))).isNull();
        assertThat(values.unreadableCount()).isOne();
    }

    @Test
    void aValueThatWasCutShortIsAMiss() {
        for (Object value : OrdinaryValues.all()) {
            byte[] stored = values.encode(value);
            assertThat(values.decode(Arrays.copyOf(stored, stored.length - 1)) == null)
                    .as(Portrait.of(value))
                    .isTrue();
        }
    }

    @Test
    void endlessNestingIsAMiss() {
        assertThat(values.decode(HexFormat.of().parseHex("0110" + "3801".repeat(100_000) + "00")))
                .isNull();
    }

    @Test
    void anObjectStreamCannotAskForAHugeArray() {
        String stored = HexFormat.of().formatHex(values.encode(BitSet.valueOf(new long[] {-1})));
        String huge = stored.replace("00000001ffffffffffffffff", "7ffffff0ffffffffffffffff");
        assertThat(huge).isNotEqualTo(stored);
        assertThat(values.decode(HexFormat.of().parseHex(huge))).isNull();
    }

    @Test
    void aClassOutsideTheDefaultFilterIsBuiltOnlyWhereItIsNamed() throws Exception {
        for (Object value : List.of(URI.create("file:/a").toURL(), new SingletonTargetSource("x"))) {
            Values trusting =
                    Options.values(o -> o.allowed = List.of(value.getClass().getName()));
            byte[] stored = trusting.encode(value);
            assertThat(trusting.decode(stored)).isEqualTo(value);
            assertThat(values.decode(stored)).isNull();
            assertThat(Options.values(o -> o.allowed = List.of(value.getClass().getPackageName()))
                            .decode(stored))
                    .isNull();
        }
    }

    @Test
    void aDynamicProxyIsNeverBuilt() throws Exception {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        stored.write(new byte[] {1, 0x20});
        try (ObjectOutputStream out = new ObjectOutputStream(stored)) {
            out.writeObject(Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Runnable.class}, new Handler()));
        }
        assertThat(values.decode(stored.toByteArray()) == null).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"io.redjay", "io.redjay.internal.codec.*", "io.redjay.internal.codec.Model"})
    void allowedClassesAdmitsPackagesAndNestedClasses(String entry) {
        Values narrowed = Options.values(o -> o.allowed = List.of(entry));
        assertThat(narrowed.decode(narrowed.encode(List.of(new Point(1, 2), new BitSet()))))
                .isEqualTo(List.of(new Point(1, 2), new BitSet()));
    }

    @Test
    void allowedClassesKeepsEverythingElseOutOfValuesAndKeys() {
        List<String> others = List.of("io.red", "com.example");
        Values narrowed = Options.values(o -> o.allowed = others);
        for (Object value : List.of(new Point(1, 2), new Hooked(1, null), new Box[0], Model.Status.NEW)) {
            assertThat(narrowed.decode(values.encode(value))).isNull();
            assertThatThrownBy(() -> narrowed.encode(value)).hasMessageContaining("is not in allowed-classes");
        }
        byte[] key = Options.keys().encode(new byte[0], new Point(1, 2));
        assertThat(Options.keys(o -> o.allowed = others).decode(key, 0)).isNull();
    }

    @Test
    void theJvmsSerialFilterIsHonoured() throws Exception {
        List<Object> samples = Filtered.samples();
        String[] stored = samples.stream()
                .map(value -> HexFormat.of().formatHex(values.encode(value)))
                .toArray(String[]::new);
        List<String> flags = List.of(
                "-Djdk.serialFilter=maxarray=50;!" + Point.class.getName(),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
        assertThat(ChildJvm.run(Filtered.class, flags, stored))
                .containsExactly(
                        "miss refused", "miss refused", "miss refused", "miss refused", "hit stored", "hit stored");
    }

    @Test
    void theDecodersSurviveAShortFuzzInASmallHeap() throws Exception {
        List<String> flags = List.of("-Xmx128m", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
        assertThat(ChildJvm.run(CodecFuzzer.class, flags, "1", "30000"))
                .singleElement()
                .asString()
                .startsWith("Survived 60000");
    }

    static final class Handler implements InvocationHandler, Serializable {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            return null;
        }
    }

    /** A JVM with a serial filter: says what becomes of each sample when it is read and when it is written. */
    static final class Filtered {
        static List<Object> samples() {
            return List.of(
                    new Point(1, 2),
                    new Hooked(1, new Point(1, 2)),
                    new int[51],
                    new Hooked(1, new int[51]),
                    new Box(new int[50]),
                    new Hooked(1, new Model.Bean("x")));
        }

        public static void main(String[] stored) {
            Values values = Options.values();
            for (int i = 0; i < stored.length; i++) {
                System.out.print(values.decode(HexFormat.of().parseHex(stored[i])) == null ? "miss" : "hit");
                try {
                    values.encode(samples().get(i));
                    System.out.println(" stored");
                } catch (CacheException e) {
                    System.out.println(e.getMessage().contains("jdk.serialFilter") ? " refused" : e.getMessage());
                }
            }
        }
    }
}
