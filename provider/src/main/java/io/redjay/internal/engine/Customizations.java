package io.redjay.internal.engine;

import io.redjay.RedjayConfiguration;
import io.redjay.internal.codec.CodecOptions;
import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.support.Closeables;
import io.redjay.internal.support.ClosingGate;
import io.redjay.spi.ValueCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javax.cache.CacheException;
import javax.cache.configuration.Factory;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.jspecify.annotations.Nullable;

/** The user's code that one cache runs. Below here keys and values are plain objects, whose types the API has checked. */
final class Customizations implements AutoCloseable {
    final CodecOptions codecOptions;
    final @Nullable Function<Object, ?> shardKey;
    final ExpiryPolicy expiryPolicy;
    final @Nullable CacheLoader<Object, Object> loader;
    final @Nullable CacheWriter<Object, Object> writer;

    private final List<Object> created = new ArrayList<>();
    private final ClosingGate gate;
    private final Duration patience;

    /** @param patience how long {@link #close} waits for calls that are under way */
    @SuppressWarnings("unchecked")
    Customizations(
            String name,
            RedjayConfiguration<?, ?> configuration,
            CacheSettings settings,
            ClassLoader classLoader,
            Duration patience) {
        this.gate = new ClosingGate(name);
        this.patience = patience;
        boolean json = settings.codec().equals("json");
        ValueCodec<?> codec = configuration.getValueCodec();
        if (codec == null && !json && !settings.codec().equals("built-in")) {
            codec = instantiate(name, settings.codec(), classLoader);
        }
        codecOptions = new CodecOptions(
                name,
                classLoader,
                settings.maxValueSize(),
                settings.compress(),
                settings.allowedClasses(),
                settings.immutableTypes(),
                settings.compactUuidKeys(),
                configuration.getKeyType(),
                configuration.getValueType(),
                configuration.getKeyEncoder(),
                codec,
                json && codec == null);
        shardKey = (Function<Object, ?>) configuration.getShardKey();
        expiryPolicy = Objects.requireNonNull(
                create(ExpiryPolicy.class, configuration.getExpiryPolicyFactory()), "expiry policy");
        loader = (CacheLoader<Object, Object>) create(CacheLoader.class, configuration.getCacheLoaderFactory());
        writer = (CacheWriter<Object, Object>) create(CacheWriter.class, configuration.getCacheWriterFactory());
    }

    private <T> @Nullable T create(Class<T> type, @Nullable Factory<?> factory) {
        T made = factory == null ? null : type.cast(factory.create());
        if (made == null) {
            return null;
        }
        created.add(made);
        return gate.guard(type, made);
    }

    private static ValueCodec<?> instantiate(String cacheName, String className, ClassLoader classLoader) {
        try {
            return (ValueCodec<?>) Class.forName(className, false, classLoader)
                    .asSubclass(ValueCodec.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new CacheException(
                    "The codec setting of cache " + cacheName + " is " + className + ". It must be built-in, json, or"
                            + " the name of a public ValueCodec class with a public constructor without parameters"
                            + " (in a module, in an exported package).",
                    e);
        }
    }

    @Override
    public void close() {
        gate.shut(patience);
        Closeables.closeAll(created.toArray());
    }
}
