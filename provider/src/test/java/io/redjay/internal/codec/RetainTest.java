package io.redjay.internal.codec;

import static io.redjay.internal.codec.Options.retain;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.internal.codec.Model.Bean;
import io.redjay.internal.codec.Model.Hooked;
import io.redjay.internal.codec.Model.Order;
import io.redjay.internal.codec.Model.Pair;
import io.redjay.internal.codec.Model.Point;
import io.redjay.internal.codec.Model.Tags;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jol.info.GraphLayout;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.cache.support.NullValue;

@SuppressWarnings("JdkObsolete")
class RetainTest {
    static {
        // JOL's way to find the fields of a record.
        System.setProperty("jol.magicFieldOffset", "true");
        System.setProperty("jol.skipHotspotSAAttach", "true");
        System.setProperty("jol.skipDynamicAttach", "true");
    }

    private final Values values = Options.values();

    @Test
    void aDeeplyImmutableValueIsShared() {
        Stream.of(
                        "text",
                        1L,
                        Model.Status.PAID,
                        new Point(1, 2),
                        new Tags("t", List.of("a")),
                        NullValue.INSTANCE,
                        new Model.Replaced("all final"),
                        new Pair(Optional.of(Instant.EPOCH), Map.of(1, Set.of(BigDecimal.ONE))),
                        new Tags("t", Collections.unmodifiableList(new ArrayList<>(List.of("a")))))
                .forEach(value -> assertThat(retain(values, value).copier())
                        .as("%s", value)
                        .isNull());
    }

    @Test
    void aMutableValueIsCopiedFromObjectsNotFromBytes() {
        Stream.of(Order.of(1), new Tags("t", new ArrayList<>()), List.of(new Bean(1)), Model.Team.of("t", "a"))
                .forEach(value -> {
                    Retained retained = retain(values, value);
                    assertThat(retained.copier()).isNotNull();
                    assertThat(retained.value()).hasSameClassAs(value);
                });
    }

    @Test
    void aTypeThatIsDeclaredImmutableIsShared() {
        Values trusting =
                Options.values(o -> o.immutable = List.of(Order.class.getName(), Hooked.class.getCanonicalName()));
        assertThat(retain(trusting, new Pair(Order.of(1), new Hooked(1, new int[1])))
                        .copier())
                .isNull();

        Retained holder = retain(trusting, new Bean(Order.of(1)));
        Bean copy = (Bean) Options.hit(holder);
        assertThat(copy).isNotSameAs(holder.value());
        assertThat(copy.content).isSameAs(((Bean) holder.value()).content);
    }

    @Test
    void theHeapEstimateIsCloseToTheTruth() {
        List<String> words = many(i -> "word " + i);
        Map<String, Long> counts =
                words.stream().collect(Collectors.toMap(word -> word, word -> 1000L + word.length()));
        Stream.of(
                        "",
                        "a".repeat(100),
                        "é".repeat(1000),
                        "я".repeat(30),
                        "a".repeat(999) + "日",
                        "\uD83D\uDE00".repeat(50_000),
                        new byte[1],
                        new byte[1 << 20],
                        new long[999],
                        1234L,
                        many(Order::of),
                        many(i -> new Point(i, i)),
                        many(i -> new UUID(i, i)),
                        many(i -> BigInteger.TEN.pow(i)),
                        many(i -> new BigDecimal(i + ".5")),
                        many(i -> LocalDateTime.of(2020, 1, 1, 1, 1, 1, i).atOffset(ZoneOffset.UTC)),
                        many(i -> URI.create("https://example.org/item/" + i)),
                        many(i -> new ArrayList<>()),
                        many(i -> new HashMap<>(Map.of("k", 1000 + i))),
                        many(i -> Set.of(1000 + i)),
                        words.toArray(),
                        List.copyOf(words),
                        Set.copyOf(words),
                        new LinkedList<>(words),
                        new ArrayDeque<>(words),
                        new HashSet<>(words),
                        new LinkedHashSet<>(words),
                        new TreeSet<>(words),
                        counts,
                        Map.copyOf(counts),
                        new LinkedHashMap<>(counts),
                        new TreeMap<>(counts),
                        new ConcurrentHashMap<>(counts),
                        Collections.unmodifiableMap(counts),
                        new Hooked(1, words),
                        new Hooked(1, "compresses ".repeat(10_000)))
                .forEach(value -> assertClose(retain(values, value)));
        assertClose(retain(Options.values(o -> o.immutable = List.of("java.util.Vector")), new Vector<>(words)));
        Stream.of("key", 1234L, new UUID(1, 2), new Pair("a", 1234L), new SimpleKey("a", 1234L))
                .forEach(key -> assertClose(Options.keys().retain(key)));
    }

    private static <T> List<T> many(IntFunction<T> maker) {
        return IntStream.range(0, 200).mapToObj(maker).collect(Collectors.toCollection(ArrayList::new));
    }

    private static void assertClose(Retained retained) {
        double real = (double) GraphLayout.parseInstance(retained.value()).totalSize();
        assertThat(retained.heapBytes() / real).as("%.80s", retained.value()).isBetween(0.8, 1.35);
    }
}
