package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.redjay.internal.codec.KeyModel.ComparedHash;
import io.redjay.internal.codec.KeyModel.Entity;
import io.redjay.internal.codec.KeyModel.HashedById;
import io.redjay.internal.codec.KeyModel.LazyHash;
import io.redjay.internal.codec.KeyModel.Normalised;
import io.redjay.internal.codec.KeyModel.Stamped;
import io.redjay.internal.codec.Model.Pair;
import io.redjay.internal.codec.Model.Status;
import io.redjay.spi.KeyEncoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.hibernate.cache.internal.BasicCacheKeyImplementation;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.interceptor.SimpleKey;

@SuppressWarnings("JavaUtilDate")
class KeysTest {
    private static final byte[] PREFIX = "p:c:".getBytes(UTF_8);

    private final Keys keys = Options.keys();

    /** No two are equal. */
    static List<Object> ordinaryKeys() {
        return List.of(
                "",
                "42",
                "#l:42",
                "{tag}",
                "%7B",
                "é",
                "\uD800",
                "?",
                "null",
                42,
                42L,
                -42L,
                Long.MAX_VALUE,
                (short) 42,
                (byte) 42,
                '{',
                true,
                42.0,
                0.0,
                -0.0,
                Double.parseDouble("2e23"),
                0.1f,
                Float.NaN,
                BigInteger.TEN,
                new BigDecimal("1.0"),
                new BigDecimal("1.00"),
                new UUID(1, 2),
                Instant.EPOCH,
                LocalDate.MAX,
                LocalTime.NOON,
                LocalDateTime.MIN,
                OffsetDateTime.MAX,
                OffsetTime.MIN,
                ZonedDateTime.ofInstant(Instant.EPOCH, ZoneId.of("Asia/Tokyo")),
                Duration.ofNanos(-1),
                Period.ofDays(1),
                Year.of(5),
                YearMonth.of(12345, 1),
                MonthDay.of(1, 2),
                ZoneOffset.UTC,
                ZoneId.of("UTC"),
                new Date(5),
                Timestamp.from(Instant.ofEpochSecond(1, 1)),
                Currency.getInstance("USD"),
                Locale.UK,
                URI.create("https://example.org/a,b?c=%2F"),
                URI.create("file:///a"),
                URI.create("mailto:a@example.org"),
                String.class,
                Status.PAID,
                List.of(),
                Set.of(),
                Map.of(),
                Optional.empty(),
                List.of("a,s:b"),
                List.of("a", "b"),
                Arrays.asList("a", null),
                EnumSet.allOf(Status.class),
                Map.of(1, Set.of(2, 3)),
                Map.entry(1, 2),
                new Model.Point(0, 1),
                new Model.Point(1, 0),
                SimpleKey.EMPTY,
                new SimpleKey(Status.NEW, null),
                new SimpleKey(1, new int[] {1}),
                new SimpleKey(1, new Integer[] {1}),
                new SimpleKey(1, new byte[] {1}),
                new Stamped("a", 9),
                new KeyModel.TransientId(1),
                new KeyModel.TransientId(2),
                new Entity(7L, "x"),
                new Entity(null, "x"),
                new LazyHash(Status.NEW),
                new ComparedHash(Status.NEW, "a"),
                new HashedById(0, "eu"),
                new HashedById(5, "eu"),
                new HashedById(6, "eu"),
                new Normalised(1, "A@b", null, null),
                new KeyModel.Digest(new byte[] {1}),
                new Pair(new KeyModel.Careless("a"), null));
    }

    @Test
    void ordinaryKeysAreDistinctAndComeBack() {
        assertThat(ordinaryKeys().stream().map(this::assertComesBack)).doesNotHaveDuplicates();
    }

    @Test
    void generatedKeysShareBytesExactlyWhenTheyAreEqual() {
        Map<String, Object> byBytes = new HashMap<>();
        Map<Object, String> byKey = new HashMap<>();
        LongStream.range(0, 12_000).forEach(i -> {
            Object key = Generated.key(i / 2, i);
            String bytes = assertComesBack(key);
            assertThat(byBytes.computeIfAbsent(bytes, _ -> key)).isEqualTo(key);
            assertThat(byKey.computeIfAbsent(key, _ -> bytes)).isEqualTo(bytes);
        });
    }

    static Stream<Arguments> equalKeysGiveEqualBytes() {
        LazyHash hashed = new LazyHash(Status.NEW);
        assertThat(hashed.hashCode()).isEqualTo(Status.NEW.hashCode());
        return Stream.of(
                arguments(new Date(5), new java.sql.Date(5)),
                arguments(URI.create("HTTP://Example.org:080/%2f"), URI.create("http://example.org:80/%2F")),
                arguments(URI.create("file:///a"), URI.create("file:/a")),
                arguments(new TreeSet<>(Set.of(2, 1)), Set.of(1, 2)),
                arguments(new SimpleKey(1, new String[] {"a"}), new SimpleKey(1, new Object[] {"a"})),
                arguments(new Stamped("a", 1), new Stamped("a", 2)),
                arguments(new Entity(7L, "before"), new Entity(7L, "after")),
                arguments(hashed, new LazyHash(Status.NEW)));
    }

    @ParameterizedTest
    @MethodSource
    void equalKeysGiveEqualBytes(Object one, Object other) {
        assertThat(one).isEqualTo(other);
        assertThat(text(keys, one)).isEqualTo(text(keys, other));
    }

    @Test
    void theBytesDoNotDependOnWhichKeysCameBefore() {
        List<Object> sequence = List.of(
                new Entity(null, "x"),
                new Entity(7L, "x"),
                new Normalised(1, "a", "us", List.of("admin")),
                new Normalised(1, "a", null, null),
                new HashedById(6, "eu"),
                new HashedById(5, "eu"));
        sequence.forEach(key -> assertThat(text(keys, key)).isEqualTo(text(Options.keys(), key)));
    }

    @Test
    void aCachedHashNeverReachesTheBytes() {
        assertThat(text(keys, new ComparedHash(Status.NEW))).doesNotContain("hashCode");
        assertThat(text(keys, new SimpleKey(Status.NEW, 1))).doesNotContain("hashCode");
    }

    @Test
    void aKeyWhoseHashCannotBeRebuiltWorksButIsNotGivenBack() {
        Object key = new BasicCacheKeyImplementation(7L, "Order", 1234);
        assertThat(text(keys, key)).endsWith("(entityOrRoleName=s:Order,id=l:7)");
        assertThat(keys.retain(key).value()).isEqualTo(key).hasSameHashCodeAs(key);
        assertThat(keys.decode(keys.encode(PREFIX, key), PREFIX.length)).isNull();
    }

    static Stream<Arguments> aKeyWithoutACanonicalFormIsRefused() {
        List<Object> itself = new ArrayList<>();
        itself.add(itself);
        return Stream.of(
                arguments(new Model.Bean(1), "give it equals and hashCode"),
                arguments(new Pair(1, new Model.Bean(1)), "at Pair.right, "),
                arguments(new byte[] {1}, "use a List or a String"),
                arguments(List.of(new int[0]), "use a List or a String"),
                arguments(new KeyModel.ArrayByIdentity(new int[1]), "by identity"),
                arguments(new KeyModel.IgnoringCase("1"), "'name' that is compared without regard to case"),
                arguments(new KeyModel.IgnoringScale(BigDecimal.TEN), "'amount'"),
                arguments(new KeyModel.ComparedHashWithoutConstructor("a"), "'hashCode' that is a hash"),
                arguments(new TreeSet<>(String.CASE_INSENSITIVE_ORDER), "copy it to a HashSet"),
                arguments(new IdentityHashMap<>(), "copy it to a HashSet"),
                arguments(new ArrayDeque<>(), "KeyEncoder"),
                arguments(Named.of("a cycle", itself), "contains itself"),
                arguments(Named.of("too long", "x".repeat(65_537)), "more than 65536 bytes"));
    }

    @ParameterizedTest
    @MethodSource
    void aKeyWithoutACanonicalFormIsRefused(Object key, String remedy) {
        assertThatThrownBy(() -> keys.encode(PREFIX, key))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining(remedy);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#",
                "#l:042",
                "#l:x",
                "a{b",
                "100%",
                "%41",
                "#s:a",
                "#set(i:2,i:1)",
                "#list(",
                "#no.Such(a=i:1)",
                "#=x",
                "\u00FF"
            })
    void foreignBytesAreNotAKey(String foreign) {
        assertThat(keys.decode(foreign.getBytes(ISO_8859_1), 0)).isNull();
    }

    @Test
    void aKeyIsGivenBackOnlyAsTheCachesKeyType() {
        assertThat(Options.keys(o -> o.keyType = Long.class).decode(keys.encode(PREFIX, "a"), PREFIX.length))
                .isNull();
        Keys dates = Options.keys(o -> o.keyType = java.sql.Date.class);
        assertThat(dates.decode(dates.encode(PREFIX, new java.sql.Date(5)), PREFIX.length))
                .isInstanceOf(java.sql.Date.class);
    }

    @Test
    void aRetainedKeyDoesNotChangeWithTheCallers() {
        Date date = new Date(1);
        Retained retained = keys.retain(new SimpleKey(1, List.of(date)));
        date.setTime(2);
        Object expected = new SimpleKey(1, List.of(new Date(1)));
        assertThat(retained.value()).isEqualTo(expected).hasSameHashCodeAs(expected);
        assertThat(Options.hit(retained)).isEqualTo(expected).isNotSameAs(retained.value());
    }

    @Test
    void anImmutableKeyIsRetainedAsItIs() {
        for (Object key : List.of("a", 1L, new UUID(1, 2), new Pair(Status.NEW, List.of("a")))) {
            assertThat(keys.retain(key).value()).isSameAs(key);
            assertThat(keys.retain(key).copier()).isNull();
        }
    }

    @Test
    void aCompactUuidTakesSixteenBytesAndEscapesItsBraces() {
        Keys compact = Options.keys(o -> o.compactUuids = true);
        assertThat(compact.encode(new byte[0], new UUID(1, 2))).hasSize(2 + 16);
        UUID braces = new UUID(0x7B7D25L, -1);
        assertThat(text(compact, braces)).doesNotContain("{", "}");
        assertThat(compact.decode(compact.encode(PREFIX, braces), PREFIX.length))
                .isEqualTo(braces);
    }

    @Test
    void aKeyEncoderChoosesTheBytesButForTheBraces() {
        Keys custom = Options.keys(o -> o.keyEncoder = new KeyEncoder<Date>() {
            @Override
            public byte[] encode(Date key) {
                return ("{" + key.getTime() + "}").getBytes(UTF_8);
            }

            @Override
            public Date decode(byte[] bytes) {
                return new Date(Long.parseLong(new String(bytes, 1, bytes.length - 2, UTF_8)));
            }
        });
        Date key = new Date(12);
        assertThat(text(custom, key)).isEqualTo("%7B12%7D");
        assertThat(custom.decode(custom.encode(PREFIX, key), PREFIX.length)).isEqualTo(key);
        assertThat(custom.decode(new byte[] {'x'}, 0)).isNull();
        assertThat(custom.retain(key).value()).isEqualTo(key).isNotSameAs(key);
        assertThatThrownBy(() -> custom.encode(PREFIX, "a")).isInstanceOf(CacheException.class);
    }

    private String assertComesBack(Object key) {
        byte[] bytes = keys.encode(PREFIX, key);
        assertThat(bytes).startsWith(PREFIX).doesNotContain('{', '}');
        Object decoded = keys.decode(bytes, PREFIX.length);
        for (Object back : Arrays.asList(decoded, keys.retain(key).value())) {
            assertThat(key.equals(back) && key.hashCode() == back.hashCode())
                    .as(text(keys, key))
                    .isTrue();
        }
        return text(keys, key);
    }

    private static String text(Keys keys, Object key) {
        return new String(keys.encode(new byte[0], key), ISO_8859_1);
    }
}
