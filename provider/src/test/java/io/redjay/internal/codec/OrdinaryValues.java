package io.redjay.internal.codec;

import io.redjay.internal.codec.Model.Bean;
import io.redjay.internal.codec.Model.Box;
import io.redjay.internal.codec.Model.Hooked;
import io.redjay.internal.codec.Model.Pair;
import io.redjay.internal.codec.Model.Status;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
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
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.cache.support.NullValue;

/** The table of values that must come back exactly as they went in. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder", "deprecation"}) // Users store them.
final class OrdinaryValues {
    private static final ZonedDateTime REPEATED_HOUR = ZonedDateTime.of(
                    2024, 10, 27, 2, 30, 0, 0, ZoneId.of("Europe/Paris"))
            .withLaterOffsetAtOverlap();

    /** Those that the graph format keeps. */
    static List<Object> plain() {
        return Stream.of(scalars(), times(), arrays(), collections(), objects())
                .<Object>flatMap(List::stream)
                .toList();
    }

    static List<Object> all() {
        List<Object> all = new ArrayList<>(plain());
        all.addAll(withOwnForm());
        // Beside a hook, everything takes the other route.
        all.add(new Hooked(1, List.of(scalars(), times(), arrays(), collections())));
        all.add(new Hooked(1, List.of(Model.Order.of(1), new Model.Dog("Rex"), new Model.Point(1, 2))));
        return all;
    }

    private static List<Object> scalars() {
        return List.of(
                "",
                "plain?",
                "café",
                "日本語 \uD83D\uDE00",
                "half \uD83D pair",
                "\uDE00",
                "nul \0 and \uFFFD",
                "long ".repeat(2000),
                42,
                Long.MIN_VALUE,
                (short) -1,
                (byte) -128,
                '\uFFFF',
                true,
                -0.0,
                Double.NaN,
                Float.MIN_VALUE,
                BigInteger.TWO.pow(200).negate(),
                new BigDecimal("1.50"),
                new BigDecimal("1E+400"),
                new BigDecimal("-12345678901234567890.123"),
                new UUID(-1, 1),
                Currency.getInstance("EUR"),
                URI.create("HTTP://Example.org/a%2fb?q#f"),
                Locale.CANADA_FRENCH,
                Locale.ROOT,
                Status.NEW,
                Status.PAID,
                DayOfWeek.MONDAY,
                Optional.empty(),
                Optional.of(new int[] {1}),
                OptionalInt.of(-1),
                OptionalInt.empty(),
                OptionalLong.of(1L << 40),
                OptionalDouble.of(0.1));
    }

    private static List<Object> times() {
        return List.of(
                Instant.MAX,
                Instant.ofEpochSecond(-1, 1),
                LocalDate.MIN,
                LocalTime.MAX,
                LocalDateTime.MAX,
                OffsetDateTime.MIN,
                OffsetTime.MAX,
                REPEATED_HOUR,
                Duration.ofNanos(-1),
                Period.of(1, -2, 3),
                Year.of(-5),
                YearMonth.of(-1, 12),
                MonthDay.of(2, 29),
                ZoneOffset.ofHours(-3),
                ZoneId.of("Asia/Tokyo"),
                new Date(-1),
                new java.sql.Date(86_400_001),
                new Time(1234),
                Timestamp.from(Instant.ofEpochSecond(-5, 123_456_789)));
    }

    private static List<Object> arrays() {
        return List.of(
                new byte[0],
                new byte[] {0, -1},
                new short[] {-1},
                new char[] {'\uD800'},
                new int[] {1, -2},
                new long[] {Long.MIN_VALUE},
                new float[] {1.5f},
                new double[] {-0.0, 0.1},
                new boolean[] {true, false},
                new String[] {"a", null},
                new int[][] {{1}, {}},
                new Status[] {Status.PAID},
                new Serializable[] {1L, "x", new Date(1)});
    }

    private static List<Object> collections() {
        Map<String, Object> insertion = new LinkedHashMap<>();
        Stream.of("z", "a", null, "m").forEach(key -> insertion.put(key, key == null ? null : new Date(1)));
        Map<String, Integer> ignoringCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ignoringCase.putAll(Map.of("b", 1, "A", 2));
        Set<String> byLength = new TreeSet<>(new Model.ByLength());
        byLength.addAll(List.of("ccc", "z", "bb"));
        Set<Integer> descending = new TreeSet<>(Comparator.reverseOrder());
        descending.addAll(List.of(1, 2, 3));
        return List.of(
                new ArrayList<>(Arrays.asList(1, null, "x")),
                new LinkedList<>(List.of(1, 2)),
                new ArrayDeque<>(List.of(2, 1)),
                new HashSet<>(Set.of(Status.NEW, "a")),
                new LinkedHashSet<>(List.of(3, 1, 2)),
                byLength,
                descending,
                new HashMap<>(Map.of(1, "a", 2, "b")),
                insertion,
                ignoringCase,
                new ConcurrentHashMap<>(Map.of("k", 1)),
                EnumSet.of(Status.PAID),
                EnumSet.noneOf(Status.class),
                new EnumMap<>(Map.of(Status.NEW, new Date(2))),
                List.of(),
                List.of(1),
                List.of(1, 2, 3),
                Stream.of(1, null, 3).toList(),
                Set.of(1, 2),
                Set.of("a", "b", "c"),
                Map.of(1, 2),
                Map.of(1, 2, 3, new Date(4)),
                Collections.emptyList(),
                Collections.emptySet(),
                Collections.emptyMap(),
                Collections.singletonList(null),
                Collections.singleton(1),
                Collections.singletonMap(1, null),
                Arrays.asList("a", "b"),
                Map.entry(1, 2),
                new AbstractMap.SimpleImmutableEntry<>(1, null),
                Collections.unmodifiableList(new ArrayList<>(List.of(new Date(1)))),
                Collections.unmodifiableSet(new LinkedHashSet<>(List.of(2, 1))),
                Collections.unmodifiableMap(new TreeMap<>(Map.of("b", 1))),
                Collections.unmodifiableCollection(new ArrayDeque<>(List.of(1))));
    }

    private static List<Object> objects() {
        Box self = new Box(null);
        self.content = self;
        Date shared = new Date(7);
        List<Object> containsItself = new ArrayList<>();
        containsItself.add(new Bean(containsItself));
        Bean parent = new Bean(null);
        parent.content = List.of(new Pair(parent, 1), new Bean(parent));
        return List.of(
                Model.Order.of(1),
                new Model.Point(1, -1),
                new Model.Tags("t", new ArrayList<>(List.of("a"))),
                new Model.Primitives(),
                new Bean(Optional.of(new Bean(null))),
                new Model.Dog("Rex"),
                self,
                new Pair(shared, shared),
                containsItself,
                parent,
                Model.Team.of("core", "ann", "bob", "cy"),
                NullValue.INSTANCE,
                new Box(Model.Singleton.INSTANCE));
    }

    private static List<Object> withOwnForm() {
        Properties properties = new Properties();
        properties.setProperty("a", "b");
        Set<String> byLambda = new TreeSet<>((Comparator<String> & Serializable) (a, b) -> b.compareTo(a));
        byLambda.addAll(List.of("a", "b"));
        Model.Names names = new Model.Names();
        names.add("ann");
        Box cycle = new Box(null);
        cycle.content = new Hooked(2, cycle);
        Bean shared = new Bean(new Date(1));
        List<Object> backing = new ArrayList<>();
        Object view = Collections.unmodifiableCollection(backing);
        backing.add(new Box(view));
        return List.of(
                new Hooked(21, "x"),
                Model.External.of("x"),
                new Model.Replaced("x"),
                cycle,
                view,
                names,
                properties,
                byLambda,
                new Pair(shared, new Hooked(1, shared)),
                new Vector<>(List.of(1)),
                new PriorityQueue<>(List.of(2, 1)),
                new CopyOnWriteArrayList<>(List.of(1)),
                new ConcurrentSkipListMap<>(Map.of(1, 2)),
                new LinkedBlockingQueue<>(List.of(1)),
                new EnumMap<>(Status.class),
                Collections.nCopies(3, "x"),
                Collections.synchronizedList(new ArrayList<>(List.of(1))),
                Collections.unmodifiableList(List.of(1, 2, 3)),
                BitSet.valueOf(new long[] {5}),
                new AtomicLong(3),
                new StringBuilder("text"),
                Pattern.compile("a+"),
                GregorianCalendar.from(REPEATED_HOUR),
                new Locale("x", "not a country"),
                new File("a.txt"),
                InetAddress.getLoopbackAddress(),
                String.class,
                new IllegalStateException("no", new IOException("why")));
    }

    private OrdinaryValues() {}
}
