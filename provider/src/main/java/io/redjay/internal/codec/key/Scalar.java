package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.CodecException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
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
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDK value in a key, written {@code tag:text}. Equal values have equal text, on every JDK. */
@SuppressWarnings("JavaUtilDate") // Users key by them.
record Scalar(String tag, Function<Object, String> format, Function<String, Object> parser) {
    private static final Map<Class<?>, Scalar> BY_CLASS = new HashMap<>();
    private static final Map<String, Scalar> BY_TAG = new HashMap<>();
    private static final Pattern URI_ESCAPE = Pattern.compile("%\\p{XDigit}{2}");

    static {
        add("s", String.class, text -> text);
        add("l", Long.class, Long::valueOf);
        add("i", Integer.class, Integer::valueOf);
        add("short", Short.class, Short::valueOf);
        add("byte", Byte.class, Byte::valueOf);
        add("char", Character.class, text -> text.charAt(0));
        add("bool", Boolean.class, Boolean::valueOf);
        add("double", Double.class, Scalar::decimal, Double::valueOf);
        add("float", Float.class, n -> decimal(n.doubleValue()), text -> (float) Double.parseDouble(text));
        add("integer", BigInteger.class, BigInteger::new);
        add("decimal", BigDecimal.class, BigDecimal::new);
        add("u", UUID.class, UUID::fromString);
        add("bytes", byte[].class, HexFormat.of()::formatHex, HexFormat.of()::parseHex);
        add("instant", Instant.class, Instant::parse);
        add("day", LocalDate.class, LocalDate::parse);
        add("time", LocalTime.class, LocalTime::parse);
        add("datetime", LocalDateTime.class, LocalDateTime::parse);
        add("offsetdatetime", OffsetDateTime.class, OffsetDateTime::parse);
        add("offsettime", OffsetTime.class, OffsetTime::parse);
        add("zoneddatetime", ZonedDateTime.class, ZonedDateTime::parse);
        add(
                "duration",
                Duration.class,
                d -> BigDecimal.valueOf(d.toSeconds())
                        .add(BigDecimal.valueOf(d.toNanosPart(), 9))
                        .stripTrailingZeros()
                        .toPlainString(),
                text -> Duration.parse("PT" + text + "S"));
        add("period", Period.class, Period::parse);
        add("year", Year.class, text -> Year.of(Integer.parseInt(text)));
        add(
                "month",
                YearMonth.class,
                month -> month.atDay(1).toString(),
                text -> YearMonth.from(LocalDate.parse(text)));
        add("monthday", MonthDay.class, MonthDay::parse);
        Scalar zone = add("zone", ZoneId.class, ZoneId::of);
        BY_CLASS.put(ZoneOffset.class, zone);
        BY_CLASS.put(ZoneId.of("UTC").getClass(), zone);
        // These three equal each other. A timestamp equals none of them.
        Scalar date = add("date", Date.class, d -> Long.toString(d.getTime()), text -> new Date(Long.parseLong(text)));
        BY_CLASS.put(java.sql.Date.class, date);
        BY_CLASS.put(Time.class, date);
        add("timestamp", Timestamp.class, t -> t.toInstant().toString(), text -> Timestamp.from(Instant.parse(text)));
        add("currency", Currency.class, Currency::getInstance);
        add("locale", Locale.class, Scalar::languageTag, Locale::forLanguageTag);
        add("uri", URI.class, Scalar::canonical, URI::create);
    }

    static @Nullable Scalar of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    static @Nullable Scalar named(String tag) {
        return BY_TAG.get(tag);
    }

    private static <T> Scalar add(String tag, Class<T> type, Function<String, Object> parser) {
        return add(tag, type, Object::toString, parser);
    }

    private static <T> Scalar add(
            String tag, Class<T> type, Function<T, String> format, Function<String, Object> parser) {
        Scalar scalar = new Scalar(tag, value -> format.apply(type.cast(value)), parser);
        BY_CLASS.put(type, scalar);
        BY_TAG.put(tag, scalar);
        return scalar;
    }

    /** A JDK may change the digits of {@code Double.toString}, so this finds the fewest that read back, exactly. */
    private static String decimal(double number) {
        if (number == 0 || !Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal exact = new BigDecimal(number);
        for (int digits = 15; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits)).stripTrailingZeros();
            String text = (rounded.scale() < 0 && Math.abs(number) < 1e15 ? rounded.setScale(0) : rounded).toString();
            if (Double.parseDouble(text) == number) {
                return text;
            }
        }
    }

    private static String languageTag(Locale locale) {
        String tag = locale.toLanguageTag();
        if (!Locale.forLanguageTag(tag).equals(locale)) {
            throw new CodecException(Locale.class, "'" + locale + "' has no language tag; use Locale.forLanguageTag");
        }
        return tag;
    }

    /** {@link URI#equals} ignores the case of the scheme, the host and the escapes, and how the port is spelled. */
    private static String canonical(URI uri) {
        StringBuilder text = new StringBuilder();
        if (uri.getScheme() != null) {
            text.append(uri.getScheme().toLowerCase(Locale.ROOT)).append(':');
        }
        if (uri.getHost() == null) {
            boolean emptyAuthority = !uri.isOpaque()
                    && uri.getRawAuthority() == null
                    && !uri.getRawPath().startsWith("//");
            String part = uri.getRawSchemeSpecificPart();
            text.append(emptyAuthority && part.startsWith("//") ? part.substring(2) : part);
        } else {
            text.append("//").append(uri.getRawUserInfo() == null ? "" : uri.getRawUserInfo() + "@");
            text.append(uri.getHost().toLowerCase(Locale.ROOT)).append(uri.getPort() < 0 ? "" : ":" + uri.getPort());
            text.append(uri.getRawPath()).append(uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
        }
        text.append(uri.getRawFragment() == null ? "" : "#" + uri.getRawFragment());
        return URI_ESCAPE.matcher(text).replaceAll(escape -> escape.group().toUpperCase(Locale.ROOT));
    }
}
