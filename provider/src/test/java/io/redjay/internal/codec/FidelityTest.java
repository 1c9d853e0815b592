package io.redjay.internal.codec;

import static io.redjay.internal.codec.Options.hit;
import static io.redjay.internal.codec.Options.retain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.harness.ChildJvm;
import io.redjay.internal.codec.Model.Box;
import io.redjay.internal.codec.Model.Hooked;
import io.redjay.internal.codec.Model.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.cache.support.NullValue;

class FidelityTest {
    private static final int ACROSS_JVMS = 1000;

    private final Values values = Options.values();

    static Stream<Named<Object>> ordinary() {
        return OrdinaryValues.all().stream()
                .map(value -> Named.of(value.getClass().getName(), value));
    }

    @ParameterizedTest
    @MethodSource("ordinary")
    void anOrdinaryValueComesBackAsItWentIn(Object value) {
        assertKept(value);
    }

    @Test
    void aGeneratedGraphComesBackAsItWentIn() {
        LongStream.range(0, 3000).mapToObj(Generated::graph).forEach(this::assertKept);
    }

    @Test
    void anotherJvmWritesTheSameKeysAndReadableValuesWithoutWarnings() throws Exception {
        Iterator<String> lines = ChildJvm.run(Writer.class, List.of()).iterator();
        for (Object value : Writer.values()) {
            assertThat(Portrait.of(values.decode(HexFormat.of().parseHex(lines.next()))))
                    .isEqualTo(Portrait.of(value));
        }
        Writer.keys(1).forEach(key -> assertThat(lines.next()).isEqualTo(key));
        assertThat(lines).isExhausted();
    }

    @Test
    void commonValuesAvoidJdkSerializationAndEncodeTheSameAfterARoundTrip() {
        for (Object value : OrdinaryValues.plain()) {
            byte[] stored = values.encode(value);
            assertThat(stored[1] & 0x70).as(Portrait.of(value)).isEqualTo(0x10);
            // The order of colliding elements in Set.of follows the order of insertion.
            if (!value.getClass().getName().matches(".*\\$(Set|Map)(N|12)")) {
                assertThat(values.encode(values.decode(stored)))
                        .as(Portrait.of(value))
                        .isEqualTo(stored);
            }
        }
    }

    @Test
    void transientFieldsComeBackEmpty() {
        for (Object back : readAndHit(new Model.WithTransient())) {
            assertThat(back).extracting("kept", "dropped").containsExactly("kept", null);
        }
    }

    @Test
    void readResolveKeepsASingletonSingle() {
        assertThat(readAndHit(NullValue.INSTANCE))
                .allSatisfy(back -> assertThat(back).isSameAs(NullValue.INSTANCE));
        assertThat(readAndHit(new Box(Model.Singleton.INSTANCE)))
                .allSatisfy(back -> assertThat(((Box) back).content).isSameAs(Model.Singleton.INSTANCE));
    }

    @Test
    @SuppressWarnings("unchecked")
    void aMapInAccessOrderStaysSo() {
        Map<Integer, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
        recent.put(1, 1);
        recent.put(2, 2);
        for (Object back : readAndHit(recent)) {
            Map<Integer, Integer> map = (Map<Integer, Integer>) back;
            assertThat(map.get(1)).isOne();
            assertThat(map.keySet()).containsExactly(2, 1);
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void aReadOnlyViewStillShowsItsBackingSet() {
        Set<String> backing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Object back : readAndHit(new Pair(Collections.unmodifiableSet(backing), backing))) {
            ((Set<String>) ((Pair) back).right()).add("a");
            assertThat(((Set<String>) ((Pair) back).left()).contains("A")).isTrue();
        }
        assertThat(retain(values, new Pair(Collections.unmodifiableSet(backing), backing))
                        .copier())
                .isNotNull();
    }

    @Test
    void aListFromAStreamStillAnswersAboutNull() {
        for (Object back : readAndHit(new Box(Stream.of(1, 2, 3).toList()))) {
            assertThat(((List<?>) ((Box) back).content).contains(null)).isFalse();
        }
        List<?> strict = (List<?>) values.decode(values.encode(List.of(1, 2, 3)));
        assertThatThrownBy(() -> strict.contains(null)).isInstanceOf(NullPointerException.class);
    }

    @Test
    void aSubListOrKeySetIsStoredAsWhatItShows() {
        Pair windows =
                new Pair(new ArrayList<>(List.of(1, 2, 3)).subList(1, 3), new HashMap<>(Map.of("k", 1)).keySet());
        Pair expected = new Pair(List.of(2, 3), Set.of("k"));
        assertThat(readAndHit(windows)).containsOnly(expected);
        assertThat(readAndHit(new Hooked(1, windows))).extracting("content").containsOnly(expected);
    }

    @Test
    void aLongStringIsStoredOnceHoweverOftenItIsHeld() {
        Values uncompressed = Options.values(o -> o.compress = false);
        assertThat(uncompressed.encode(new ArrayList<>(Collections.nCopies(1000, "x".repeat(1000)))))
                .hasSizeLessThan(4000);
    }

    private List<Object> readAndHit(Object value) {
        return List.of(values.decode(values.encode(value)), hit(retain(values, value)));
    }

    private void assertKept(Object value) {
        String expected = Portrait.of(value);
        byte[] stored = values.encode(value);
        assertThat(stored[0]).isEqualTo((byte) 1);
        Object decoded = values.decode(stored);
        assertThat(Portrait.of(decoded)).isEqualTo(expected);

        Retained retained = values.retain(decoded, stored);
        Object first = hit(retained);
        assertThat(Portrait.of(first)).isEqualTo(expected);
        Set<Object> common = Portrait.mutableParts(first);
        common.retainAll(Portrait.mutableParts(hit(retained)));
        common.remove(Model.Singleton.INSTANCE);
        assertThat(common.size())
                .as("mutable objects that two hits share in %s", expected)
                .isZero();
    }

    /** The other JVM. */
    static final class Writer {
        static List<Object> values() {
            return Stream.concat(
                            OrdinaryValues.all().stream(),
                            LongStream.range(0, ACROSS_JVMS).mapToObj(Generated::graph))
                    .toList();
        }

        static Stream<String> keys(long spelling) {
            Keys keys = Options.keys();
            return Stream.concat(
                            KeysTest.ordinaryKeys().stream(),
                            LongStream.range(0, ACROSS_JVMS).mapToObj(seed -> Generated.key(seed, spelling)))
                    .map(key -> HexFormat.of().formatHex(keys.encode(new byte[0], key)));
        }

        public static void main(String[] arguments) {
            Values codec = Options.values();
            for (Object value : values()) {
                hit(retain(codec, value));
                System.out.println(HexFormat.of().formatHex(codec.encode(value)));
            }
            keys(2).forEach(System.out::println);
        }
    }
}
