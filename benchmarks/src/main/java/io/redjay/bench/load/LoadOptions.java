package io.redjay.bench.load;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueFactory;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that describe a {@link Load}. */
public final class LoadOptions {
    private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";

    @Option(names = "--threads", paramLabel = "N", defaultValue = "8", description = "Callers." + DEFAULT)
    int threads;

    @Option(
            names = "--count",
            paramLabel = "N",
            defaultValue = "10000",
            description = "Entries that each contender stores, and then draws from at random." + DEFAULT)
    long count;

    @Option(
            names = "--key-size",
            paramLabel = "BYTES",
            defaultValue = "16",
            converter = Size.class,
            description = "Without the prefix." + DEFAULT)
    long keySize;

    @Option(
            names = "--value-size",
            paramLabel = "BYTES",
            defaultValue = "100",
            converter = Size.class,
            description = "Such as 512, 10kB or 1MiB." + DEFAULT)
    long valueSize;

    @Option(
            names = "--read-share",
            paramLabel = "PERCENT",
            defaultValue = "95",
            converter = Percent.class,
            description = "The calls that are gets. The others are puts." + DEFAULT)
    double readPercent;

    @Option(
            names = "--hit-rate",
            paramLabel = "PERCENT",
            defaultValue = "90",
            converter = Percent.class,
            description = "The gets that a near cache answers. The others find their entry in Redis." + DEFAULT)
    double hitPercent;

    public static LoadOptions defaults() {
        return CommandLine.populateCommand(new LoadOptions());
    }

    public Load load() {
        return new Load(threads, count, keySize, valueSize, readPercent, hitPercent);
    }

    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                return ConfigValueFactory.fromAnyRef(text.replace("KB", "kB"))
                        .atKey("size")
                        .getBytes("size");
            } catch (ConfigException | IllegalArgumentException e) {
                throw new TypeConversionException("write a size such as 512, 10kB or 1MiB");
            }
        }
    }

    static final class Percent implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            try {
                return Double.valueOf(text.replaceFirst("%$", ""));
            } catch (NumberFormatException e) {
                throw new TypeConversionException("write a percentage such as 90");
            }
        }
    }
}
