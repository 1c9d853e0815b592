package io.redjay.spring.boot;

import io.redjay.spi.SettingNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Collects {@code redjay.*} from Spring's environment, in Redjay's spelling. Redjay checks the values. Spring's binder
 * is of no use here, since it drops characters from the names of caches.
 */
final class EnvironmentSettings {
    static final String SSL_BUNDLE = "redjay.tls.bundle";

    private static final String CACHES = "redjay.caches.";
    private static final Pattern BRACKETED_NAME = Pattern.compile("(?s)^redjay\\.caches\\.?\\[(.+?)](?=\\.|$)");
    private static final Pattern LIST_ITEM = Pattern.compile("(\\[\\d+]|_\\d+_?)$");

    private final ConfigurableEnvironment environment;
    private final List<EnumerablePropertySource<?>> sources = new ArrayList<>();
    private final Properties settings = new Properties();
    private final Set<String> bareCacheNames;

    /** @param cacheNames those that Spring's own settings list */
    EnvironmentSettings(ConfigurableEnvironment environment, Collection<String> cacheNames) {
        this.environment = environment;
        this.bareCacheNames = new LinkedHashSet<>(cacheNames);
        environment.getPropertySources().forEach(source -> {
            if (source instanceof EnumerablePropertySource<?> enumerable) {
                sources.add(enumerable);
            }
        });
        sources.forEach(source -> read(source).forEach(settings::putIfAbsent));
    }

    Properties settings() {
        return settings;
    }

    /** The caches that are named without a setting. */
    Set<String> bareCacheNames() {
        return bareCacheNames;
    }

    private Map<String, Object> read(EnumerablePropertySource<?> source) {
        Map<String, Object> found = new HashMap<>();
        for (String name : source.getPropertyNames()) {
            String written = LIST_ITEM.matcher(unbracketed(name)).replaceFirst("");
            Optional<String> key =
                    source instanceof SystemEnvironmentPropertySource ? ofVariable(written) : ofProperty(written);
            Object value = key.isEmpty() ? null : source.getProperty(name);
            if (key.isEmpty() || value == null) {
                continue;
            }
            Object resolved =
                    value instanceof CharSequence text ? environment.resolvePlaceholders(text.toString()) : value;
            boolean blank = resolved instanceof String text && text.isBlank();
            if (blank
                    && written.startsWith(CACHES)
                    && SettingNames.standard(written).isEmpty()) {
                bareCacheNames.add(unbracketed(name).substring(CACHES.length()));
            } else if (!(blank && isOptionalOrSection(key.get()))) {
                found.merge(
                        key.get(),
                        resolved,
                        (first, next) -> written.equals(unbracketed(name)) ? first : first + "," + next);
            }
        }
        return found;
    }

    /** An address such as {@code ${REDIS_URL:}} may come out empty, and so does a YAML block with nothing in it. */
    private static boolean isOptionalOrSection(String key) {
        return key.equals("redjay.uri") || SettingNames.standard(key).isEmpty();
    }

    /** An unknown key is passed on, for Redjay to name the nearest. */
    private static Optional<String> ofProperty(String name) {
        return name.startsWith("redjay.") ? SettingNames.standard(name).or(() -> Optional.of(name)) : Optional.empty();
    }

    /** An unknown variable is not ours: Kubernetes sets several for a service that is called redjay. */
    private Optional<String> ofVariable(String name) {
        if (letters(name).equals(letters(SSL_BUNDLE))) {
            return Optional.of(SSL_BUNDLE);
        }
        return SettingNames.standard(name).map(key -> {
            if (!key.startsWith(CACHES) || name.contains(".")) {
                return key;
            }
            int end = key.indexOf('.', CACHES.length());
            return CACHES + cacheName(key.substring(CACHES.length(), end)) + key.substring(end);
        });
    }

    /** A variable has no lower case and few signs, so the cache's name is taken from elsewhere if it can be. */
    private String cacheName(String inVariable) {
        Stream<String> inKeys = sources.stream()
                .flatMap(source -> Stream.of(source.getPropertyNames()))
                .map(EnvironmentSettings::unbracketed)
                .filter(key -> key.startsWith(CACHES))
                .flatMap(key -> beginnings(key.substring(CACHES.length())));
        return Stream.concat(bareCacheNames.stream(), inKeys)
                .filter(name -> letters(name).equals(letters(inVariable)))
                .findFirst()
                .orElse(inVariable.toLowerCase(Locale.ROOT).replace('_', '.'));
    }

    private static Stream<String> beginnings(String dotted) {
        return Pattern.compile("\\.|$").matcher(dotted).results().map(dot -> dotted.substring(0, dot.start()));
    }

    private static String unbracketed(String name) {
        return BRACKETED_NAME.matcher(name).replaceFirst(found -> Matcher.quoteReplacement(CACHES + found.group(1)));
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }
}
