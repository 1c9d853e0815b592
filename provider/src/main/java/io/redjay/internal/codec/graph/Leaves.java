package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.graph.Shape.Kind;
import io.redjay.internal.codec.types.HeapSize;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Time;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** The table of {@link Leaf} shapes, but for arrays. The tags are part of the storage format. */
@SuppressWarnings("JavaUtilDate") // Users store them.
final class Leaves {
    static final List<Shape> ALL = new ArrayList<>();

    /** A string this long is written once, however often a graph refers to it. */
    static final int LONG_STRING_LENGTH = 128;

    static final Shape STRING = immutable(3, String.class, Output::writeString, Input::readString, HeapSize::string);
    static final Shape LONG_STRING =
            new Leaf<>(4, String.class, Kind.BUILT, Output::writeString, Input::readString, HeapSize::string, null);

    /** Below this many digits a decimal's unscaled value fits in a long. */
    private static final int LONG_DIGITS = 19;

    static {
        numbers();
        times();
        others();
    }

    private Leaves() {}

    private static void numbers() {
        integral(5, Long.class, Long::longValue, n -> n);
        integral(6, Integer.class, Integer::longValue, Math::toIntExact);
        integral(7, Short.class, Short::longValue, n -> (short) n);
        integral(8, Byte.class, Byte::longValue, n -> (byte) n);
        integral(9, Character.class, c -> c, n -> (char) n);
        integral(10, Boolean.class, b -> b ? 1 : 0, n -> n != 0);
        integral(11, Float.class, Float::floatToRawIntBits, n -> Float.intBitsToFloat((int) n));
        sized(12, Double.class, 24, Leaves::writeDouble, Leaves::readDouble);
        immutable(
                13,
                BigInteger.class,
                (out, n) -> out.writeBlock(n.toByteArray()),
                Leaves::readBigInteger,
                Leaves::heap);
        immutable(
                14,
                BigDecimal.class,
                Leaves::writeDecimal,
                Leaves::readDecimal,
                n -> HeapSize.object(2, 16)
                        + (n.unscaledValue().bitLength() < Long.SIZE ? 0 : heap(n.unscaledValue())));
    }

    private static void times() {
        sized(15, Instant.class, 24, Leaves::writeInstant, Leaves::readInstant);
        integral(16, LocalDate.class, LocalDate::toEpochDay, LocalDate::ofEpochDay);
        integral(17, LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay);
        sized(18, LocalDateTime.class, 72, Leaves::writeDateTime, Leaves::readDateTime);
        sized(
                19,
                OffsetDateTime.class,
                96,
                (out, time) -> {
                    writeDateTime(out, time.toLocalDateTime());
                    out.writeSigned(time.getOffset().getTotalSeconds());
                },
                in -> OffsetDateTime.of(readDateTime(in), ZoneOffset.ofTotalSeconds(in.readInt())));
        sized(
                20,
                ZonedDateTime.class,
                176,
                (out, time) -> {
                    writeInstant(out, time.toInstant());
                    out.writeString(time.getZone().getId());
                },
                in -> readInstant(in).atZone(ZoneId.of(in.readString())));
        sized(
                21,
                Duration.class,
                24,
                (out, duration) -> {
                    out.writeSigned(duration.toSeconds());
                    out.writeSigned(duration.toNanosPart());
                },
                in -> Duration.ofSeconds(in.readSigned(), in.readSigned()));
        textual(22, OffsetTime.class, 48, OffsetTime::parse);
        textual(23, Period.class, 24, Period::parse);
        integral(24, Year.class, Year::getValue, n -> Year.of(Math.toIntExact(n)));
        integral(
                25,
                YearMonth.class,
                month -> month.getYear() * 12L + month.getMonthValue() - 1,
                n -> YearMonth.of(0, 1).plusMonths(n));
        textual(26, MonthDay.class, 24, MonthDay::parse);
        textual(27, ZoneOffset.class, 0, ZoneOffset::of);
        Class<? extends ZoneId> region = ZoneId.of("UTC").getClass();
        zone(region);
        date(29, Date.class, Date::new);
        date(30, java.sql.Date.class, java.sql.Date::new);
        date(31, Time.class, Time::new);
        mutable(
                32,
                Timestamp.class,
                (out, time) -> writeInstant(out, time.toInstant()),
                in -> Timestamp.from(readInstant(in)),
                time -> 32,
                time -> (Timestamp) time.clone());
    }

    private static void others() {
        sized(
                33,
                UUID.class,
                32,
                (out, id) -> {
                    out.writeFixed(id.getMostSignificantBits());
                    out.writeFixed(id.getLeastSignificantBits());
                },
                in -> new UUID(in.readFixed(), in.readFixed()));
        textual(34, Currency.class, 0, Currency::getInstance);
        // A URI keeps its text whole, and again in parts.
        immutable(
                35,
                URI.class,
                (out, uri) -> out.writeString(uri.toString()),
                in -> URI.create(in.readString()),
                uri -> 200 + 2 * HeapSize.string(uri.toString()));
        sized(36, Locale.class, 32, Leaves::writeLocale, in -> Locale.forLanguageTag(in.readString()));
        sized(
                37,
                OptionalInt.class,
                24,
                (out, optional) -> out.writeOptional(optional.isPresent(), optional.orElse(0)),
                in -> in.readByte() == 0 ? OptionalInt.empty() : OptionalInt.of(in.readInt()));
        sized(
                38,
                OptionalLong.class,
                24,
                (out, optional) -> out.writeOptional(optional.isPresent(), optional.orElse(0)),
                in -> in.readByte() == 0 ? OptionalLong.empty() : OptionalLong.of(in.readSigned()));
        sized(
                39,
                OptionalDouble.class,
                24,
                (out, optional) ->
                        out.writeOptional(optional.isPresent(), Double.doubleToRawLongBits(optional.orElse(0))),
                in -> in.readByte() == 0
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(Double.longBitsToDouble(in.readSigned())));
        constant(40, Collections.emptyList());
        constant(41, Collections.emptySet());
        constant(42, Collections.emptyMap());
        constant(43, Collections.reverseOrder());
        constant(44, String.CASE_INSENSITIVE_ORDER);
    }

    private static <T> Shape immutable(
            int tag,
            Class<T> type,
            BiConsumer<GraphWriter, T> writer,
            Function<GraphReader, T> reader,
            ToLongFunction<T> heap) {
        Shape shape = new Leaf<>(tag, type, Kind.LEAF, writer, reader, heap, null);
        ALL.add(shape);
        return shape;
    }

    private static <T> void mutable(
            int tag,
            Class<T> type,
            BiConsumer<GraphWriter, T> writer,
            Function<GraphReader, T> reader,
            ToLongFunction<T> heap,
            UnaryOperator<T> cloner) {
        ALL.add(new Leaf<>(tag, type, Kind.BUILT, writer, reader, heap, cloner));
    }

    private static <T> void sized(
            int tag, Class<T> type, long heap, BiConsumer<GraphWriter, T> writer, Function<GraphReader, T> reader) {
        immutable(tag, type, writer, reader, value -> heap);
    }

    private static <T> void integral(int tag, Class<T> type, ToLongFunction<T> toLong, LongFunction<T> fromLong) {
        long heap = type == Boolean.class || type == Byte.class ? 0 : HeapSize.shallow(type);
        boolean boxed = type == Long.class || type == Integer.class;
        immutable(
                tag,
                type,
                (out, value) -> out.writeSigned(toLong.applyAsLong(value)),
                in -> fromLong.apply(in.readSigned()),
                // The JVM shares the boxes of small numbers.
                value -> boxed && toLong.applyAsLong(value) == (byte) toLong.applyAsLong(value) ? 0 : heap);
    }

    private static <T> void textual(int tag, Class<T> type, long heap, Function<String, T> parser) {
        sized(tag, type, heap, (out, value) -> out.writeString(value.toString()), in -> parser.apply(in.readString()));
    }

    private static <T extends ZoneId> void zone(Class<T> type) {
        textual(28, type, 80, id -> type.cast(ZoneId.of(id)));
    }

    private static <T extends Date> void date(int tag, Class<T> type, LongFunction<T> factory) {
        mutable(
                tag,
                type,
                (out, date) -> out.writeSigned(date.getTime()),
                in -> factory.apply(in.readSigned()),
                date -> 24,
                date -> factory.apply(date.getTime()));
    }

    private static void constant(int tag, Object instance) {
        constant(tag, instance.getClass(), instance);
    }

    private static <T> void constant(int tag, Class<T> type, Object instance) {
        sized(tag, type, 0, (out, value) -> {}, in -> type.cast(instance));
    }

    private static void writeDouble(Output out, double value) {
        out.writeFixed(Double.doubleToRawLongBits(value));
    }

    private static double readDouble(Input in) {
        return Double.longBitsToDouble(in.readFixed());
    }

    private static BigInteger readBigInteger(Input in) {
        return new BigInteger(in.readBlock());
    }

    private static long heap(BigInteger number) {
        return HeapSize.object(1, 20) + HeapSize.bytes(number.bitLength() / 8 + 4);
    }

    private static void writeDecimal(Output out, BigDecimal number) {
        boolean small = number.precision() < LONG_DIGITS;
        out.writeSigned(2L * number.scale() + (small ? 0 : 1));
        if (small) {
            out.writeSigned(number.scaleByPowerOfTen(number.scale()).longValue());
        } else {
            out.writeBlock(number.unscaledValue().toByteArray());
        }
    }

    private static BigDecimal readDecimal(Input in) {
        long header = in.readSigned();
        int scale = Math.toIntExact(header >> 1);
        return (header & 1) == 0
                ? BigDecimal.valueOf(in.readSigned(), scale)
                : new BigDecimal(readBigInteger(in), scale);
    }

    private static void writeInstant(Output out, Instant instant) {
        out.writeSigned(instant.getEpochSecond());
        out.writeSigned(instant.getNano());
    }

    private static Instant readInstant(Input in) {
        return Instant.ofEpochSecond(in.readSigned(), in.readSigned());
    }

    private static void writeDateTime(Output out, LocalDateTime time) {
        out.writeSigned(time.toLocalDate().toEpochDay());
        out.writeSigned(time.toLocalTime().toNanoOfDay());
    }

    private static LocalDateTime readDateTime(Input in) {
        return LocalDate.ofEpochDay(in.readSigned()).atTime(LocalTime.ofNanoOfDay(in.readSigned()));
    }

    private static void writeLocale(Output out, Locale locale) {
        String tag = locale.toLanguageTag();
        if (!Locale.forLanguageTag(tag).equals(locale)) {
            throw NeedsJdkSerialization.SIGNAL;
        }
        out.writeString(tag);
    }
}
