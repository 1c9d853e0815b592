package io.redjay.bench.sizing;

import io.redjay.internal.settings.Settings;
import java.time.Duration;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.CacheException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the options' values. Sizes and durations go through the provider's settings, and so are spelled as there. */
final class Quantities {
    private Quantities() {}

    static final class Bytes implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (text.contains("%")) {
                throw new TypeConversionException("the clients' heap is not known here; give a size, such as 64MiB");
            }
            return read("near-cache-memory", text, "a size, such as 200B or 64MiB")
                    .nearCacheMemory();
        }
    }

    static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return read("max-staleness", text, "a duration with its unit, such as 200us, 1ms or 10m")
                    .maxStaleness();
        }
    }

    /** From {@code reads:writes} to the share of writes. */
    static final class Ratio implements ITypeConverter<Double> {
        private static final Pattern RATIO = Pattern.compile("(\\d{1,12}(?:\\.\\d+)?):(\\d{1,12}(?:\\.\\d+)?)");

        @Override
        public Double convert(String text) {
            Matcher ratio = RATIO.matcher(text);
            if (!ratio.matches()) {
                throw new TypeConversionException("'" + text + "' is not reads:writes, such as 95:5");
            }
            double writes = Double.parseDouble(ratio.group(2));
            return writes / (writes + Double.parseDouble(ratio.group(1)));
        }
    }

    private static Settings read(String setting, String text, String expected) {
        Properties properties = new Properties();
        properties.setProperty("redjay.use-system-settings", "false");
        properties.setProperty("redjay." + setting, text);
        try {
            return Settings.load(Settings.DEFAULT_URI, Quantities.class.getClassLoader(), properties);
        } catch (CacheException e) {
            throw new TypeConversionException("'" + text + "' is not " + expected);
        }
    }
}
