package io.redjay.internal.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** The kinds of value that settings have. Each method converts one, or throws {@link Refusal}. */
final class Values {
    private static final String KEY = "value";
    private static final Pattern OUTER_SPACE = Pattern.compile("^[\\h\\v]+|[\\h\\v]+$");

    /** Narrower than Typesafe Config's numbers, which include {@code 1e9} and {@code 1f}. */
    private static final Pattern QUANTITY = Pattern.compile("([+-]?\\d*\\.?\\d+)\\h*([A-Za-z]*|%)");

    private static final String IDENTIFIER = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";
    private static final Pattern CLASS_NAME = Pattern.compile(IDENTIFIER + "(\\." + IDENTIFIER + ")*");

    private Values() {}

    static String exactText(ConfigValue value) {
        return switch (value.valueType()) {
            // Unlike unwrapped(), getString keeps a number as it was typed: 007 stays 007.
            case STRING, NUMBER, BOOLEAN -> value.atKey(KEY).getString(KEY);
            case NULL -> throw new Refusal("null is not a value; give one or leave the setting out");
            case LIST, OBJECT -> throw new Refusal("expected one value, not a list or a block");
        };
    }

    static String text(ConfigValue value) {
        return strip(exactText(value));
    }

    /** Unlike {@link String#strip}, also removes the no-break spaces that come with text pasted from a web page. */
    static String strip(String text) {
        return OUTER_SPACE.matcher(text).replaceAll("");
    }

    static String nonEmptyText(ConfigValue value) {
        return unlessEmpty(text(value)).orElseThrow(() -> new Refusal("must not be empty"));
    }

    static Optional<String> unlessEmpty(String text) {
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    static <T> Function<ConfigValue, Optional<T>> orNone(Function<ConfigValue, T> parser) {
        return value -> {
            try {
                return isNone(text(value)) ? Optional.empty() : Optional.of(parser.apply(value));
            } catch (Refusal refusal) {
                throw new Refusal(refusal.reason() + " (none switches it off)");
            }
        };
    }

    /** Returns true for the first word and false for the second. */
    static boolean either(ConfigValue value, String first, String second) {
        String word = text(value);
        if (!word.equalsIgnoreCase(first) && !word.equalsIgnoreCase(second)) {
            throw new Refusal("expected " + first + " or " + second);
        }
        return word.equalsIgnoreCase(first);
    }

    /** Reads the name of a constant, in any case. */
    static <E extends Enum<E>> E word(ConfigValue value, Class<E> type) {
        List<String> words = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = words.indexOf(text(value).toLowerCase(Locale.ROOT));
        if (index < 0) {
            int last = words.size() - 1;
            throw new Refusal("expected " + String.join(", ", words.subList(0, last)) + " or " + words.get(last));
        }
        return type.getEnumConstants()[index];
    }

    static boolean flag(ConfigValue value) {
        return convert(text(value).toLowerCase(Locale.ROOT), c -> c.getBoolean(KEY), "expected true or false");
    }

    static long count(ConfigValue value) {
        String digits = text(value);
        if (!digits.matches("0*[1-9]\\d{0,17}")) {
            throw new Refusal("expected a whole number above 0, in at most 18 digits and nothing else");
        }
        return Long.parseLong(digits);
    }

    static Duration duration(ConfigValue value, Duration least, Duration most) {
        Duration duration = duration(text(value));
        // Typesafe Config saturates at 292 years, so an overflow lands above the limit.
        if (duration.compareTo(least) < 0 || duration.compareTo(most) > 0) {
            throw new Refusal("must be between " + least.toMillis() + "ms and " + most.toDays() + "d");
        }
        return duration;
    }

    private static Duration duration(String text) {
        String expected = "expected a number and one of the units ms, s, m, h and d, or ISO 8601 as in PT10M";
        Matcher quantity = QUANTITY.matcher(text);
        if (!quantity.matches()) {
            try {
                return Duration.parse(text);
            } catch (DateTimeParseException e) {
                throw new Refusal(expected);
            }
        }
        String unit = quantity.group(2);
        if (unit.isEmpty()) {
            throw new Refusal("a bare number is ambiguous; add a unit such as ms, s, m, h or d");
        }
        // A lone M could mean months.
        String spelled = unit.equals("M") ? unit : unit.toLowerCase(Locale.ROOT);
        return convert(quantity.group(1) + spelled, c -> c.getDuration(KEY), expected);
    }

    static long size(ConfigValue value, long most) {
        long bytes = bytes(text(value));
        if (bytes < 1 || bytes > most) {
            throw new Refusal("must be between 1B and " + (most >> 20) + "MiB");
        }
        return bytes;
    }

    /** Reads a size, or a percentage of this JVM's largest heap. */
    static long memory(ConfigValue value) {
        String text = text(value);
        Matcher quantity = QUANTITY.matcher(text);
        if (!quantity.matches() || !quantity.group(2).equals("%")) {
            return bytes(text);
        }
        double percent = Double.parseDouble(quantity.group(1));
        if (percent < 0 || percent >= 100) {
            throw new Refusal("a share of the heap must be at least 0% and below 100%");
        }
        return (long) (Runtime.getRuntime().maxMemory() * percent / 100);
    }

    private static long bytes(String text) {
        String expected = "expected a size of 0 or more, in one of the units B, KiB, MiB, GiB, kB, MB and GB";
        Matcher quantity = QUANTITY.matcher(text);
        if (!quantity.matches() || text.startsWith("-")) {
            throw new Refusal(expected);
        }
        // Typesafe Config knows MB and GB, but only the SI spelling of KB.
        return convert(quantity.group(1) + quantity.group(2).replace("KB", "kB"), c -> c.getBytes(KEY), expected);
    }

    static String codec(ConfigValue value) {
        String name = text(value);
        if (name.equalsIgnoreCase("built-in") || name.equalsIgnoreCase("json")) {
            return name.toLowerCase(Locale.ROOT);
        }
        // Without the dot, a misspelt "json" would pass for a class.
        if (!name.contains(".") || !CLASS_NAME.matcher(name).matches()) {
            throw new Refusal("expected built-in, json, or the name of a ValueCodec class with its package");
        }
        return name;
    }

    static List<String> classNames(ConfigValue value) {
        return names(value, name -> name, "class");
    }

    static List<String> packageNames(ConfigValue value) {
        return names(value, name -> name.replaceFirst("\\.\\*\\*?$", ""), "package or class");
    }

    static Optional<String> className(ConfigValue value) {
        Optional<String> name = unlessEmpty(text(value));
        if (name.isPresent() && !CLASS_NAME.matcher(name.get()).matches()) {
            throw new Refusal("expected the name of a class with its package, or in Properties the object itself");
        }
        return name;
    }

    /** Checked here, because a handshake that fails for a misspelt name would pass for an outage. */
    static List<String> tlsNames(ConfigValue value, Function<SSLParameters, String[]> kind) {
        List<String> names = items(value);
        try {
            if (!names.isEmpty()
                    && !List.of(kind.apply(SSLContext.getDefault().getSupportedSSLParameters()))
                            .containsAll(names)) {
                throw new Refusal("expected names that this JVM's TLS supports, with commas between them");
            }
        } catch (NoSuchAlgorithmException e) {
            throw new Refusal("this JVM cannot set up TLS; check its javax.net.ssl properties");
        }
        return names;
    }

    /** Reads a list, or text with commas. */
    static List<String> items(ConfigValue value) {
        Stream<ConfigValue> parts = value instanceof ConfigList list ? list.stream() : Stream.of(value);
        return parts.flatMap(part -> Stream.of(text(part).split(",")))
                .map(Values::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static List<String> names(ConfigValue value, Function<String, String> normalise, String kind) {
        List<String> names = items(value).stream().map(normalise).toList();
        for (int i = 0; i < names.size(); i++) {
            if (!CLASS_NAME.matcher(names.get(i)).matches()) {
                throw new Refusal("item " + (i + 1) + " is not the name of a " + kind + "; separate names with commas");
            }
        }
        return names.size() == 1 && isNone(names.get(0)) ? List.of() : names;
    }

    private static boolean isNone(String text) {
        return text.equalsIgnoreCase("none");
    }

    private static <T> T convert(String text, Function<Config, T> getter, String expected) {
        try {
            return getter.apply(ConfigValueFactory.fromAnyRef(text).atKey(KEY));
        } catch (ConfigException | IllegalArgumentException e) {
            throw new Refusal(expected);
        }
    }
}
