package io.redjay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.redjay.internal.settings.Settings;
import io.redjay.spi.KeyEncoder;
import io.redjay.spi.ValueCodec;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.jspecify.annotations.Nullable;

/**
 * A JCache configuration that also holds Redjay's settings for one cache.
 *
 * <pre>{@code
 * Cache<Long, Order> orders = manager.createCache("orders", new RedjayConfiguration<Long, Order>()
 *         .setTypes(Long.class, Order.class)
 *         .setTtl(Duration.ofMinutes(10))
 *         .setNearCacheMaxEntries(10_000));
 * }</pre>
 *
 * <p>What is set here wins over properties and settings files, and what is not set comes from them. Values are checked
 * when the cache is created, by the rules that apply to those sources. A configuration can be serialized if its shard
 * key, key encoder and value codec can.
 *
 * @param <K> the type of keys
 * @param <V> the type of values
 */
public final class RedjayConfiguration<K, V> extends MutableConfiguration<K, V> {
    private static final long serialVersionUID = 1L;
    private static final String NONE = "none";

    private final Map<String, String> settings = new TreeMap<>();
    private @Nullable Function<? super K, ?> shardKey;
    private @Nullable KeyEncoder<K> keyEncoder;
    private @Nullable ValueCodec<V> valueCodec;

    /** Creates a configuration with JCache's defaults, which overrides no setting. */
    public RedjayConfiguration() {}

    /** Copies a configuration, with Redjay's parts if it has them. */
    public RedjayConfiguration(CompleteConfiguration<K, V> configuration) {
        super(configuration);
        if (configuration instanceof RedjayConfiguration<K, V> other) {
            settings.putAll(other.settings);
            shardKey = other.shardKey;
            keyEncoder = other.keyEncoder;
            valueCodec = other.valueCodec;
        }
    }

    /** Returns a snapshot of the settings made here, as a file would spell them: {@code ttl} to {@code PT10M}. */
    public Map<String, String> settings() {
        return Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /** Sets {@code ttl}, how long an entry lives after its last write. Null switches off an inherited one. */
    public RedjayConfiguration<K, V> setTtl(@Nullable Duration ttl) {
        return set("ttl", Objects.toString(ttl, NONE));
    }

    /** Sets the {@code ttl} that applies if no source gives one, not even {@code none}. It is meant for frameworks. */
    public RedjayConfiguration<K, V> setFallbackTtl(Duration ttl) {
        return set(Settings.FALLBACK_TTL, requireNonNull(ttl, "ttl").toString());
    }

    /** Sets {@code ttl-jitter}, the most that is added at random to each TTL. Null switches off an inherited one. */
    public RedjayConfiguration<K, V> setTtlJitter(@Nullable Duration jitter) {
        return set("ttl-jitter", Objects.toString(jitter, NONE));
    }

    /** Sets {@code idle}, how long an entry lives after its last use. Null switches off an inherited one. */
    public RedjayConfiguration<K, V> setIdle(@Nullable Duration idle) {
        return set("idle", Objects.toString(idle, NONE));
    }

    /** Sets {@code refresh-ahead}, how long before its expiry a hit reloads an entry. Null switches off an inherited one. */
    public RedjayConfiguration<K, V> setRefreshAhead(@Nullable Duration ahead) {
        return set("refresh-ahead", Objects.toString(ahead, NONE));
    }

    /** Sets {@code grace}, how long an expired value stands in for a loader that fails. Null switches off an inherited one. */
    public RedjayConfiguration<K, V> setGrace(@Nullable Duration grace) {
        return set("grace", Objects.toString(grace, NONE));
    }

    /** Sets {@code load-timeout}, how long others wait for a loader before they load for themselves. */
    public RedjayConfiguration<K, V> setLoadTimeout(Duration timeout) {
        return set("load-timeout", requireNonNull(timeout, "timeout").toString());
    }

    /** Sets {@code near-cache.enabled}, whether entries are also kept in this JVM. */
    public RedjayConfiguration<K, V> setNearCacheEnabled(boolean enabled) {
        return set("near-cache.enabled", Boolean.toString(enabled));
    }

    /** Sets {@code near-cache.max-entries}, at least 1. {@link Long#MAX_VALUE} lifts an inherited limit. */
    public RedjayConfiguration<K, V> setNearCacheMaxEntries(long entries) {
        return set("near-cache.max-entries", entries == Long.MAX_VALUE ? NONE : Long.toString(entries));
    }

    /** Sets {@code on-failure}, what calls do while Redis cannot be reached. */
    public RedjayConfiguration<K, V> setOnFailure(OnFailure onFailure) {
        return set(
                "on-failure",
                switch (onFailure) {
                    case MISS -> "miss";
                    case THROW -> "throw";
                    case DEGRADE -> "degrade";
                });
    }

    /** Sets {@code max-value-size}, the largest encoded value in bytes, up to 512 MiB. */
    public RedjayConfiguration<K, V> setMaxValueSize(long bytes) {
        return set("max-value-size", Long.toString(bytes));
    }

    /** Sets {@code compression}, whether large values are compressed with LZ4. */
    public RedjayConfiguration<K, V> setCompression(boolean enabled) {
        return set("compression", enabled ? "lz4" : NONE);
    }

    /** Sets {@code codec} to {@code json}, which other languages can read, or to {@code built-in}. */
    public RedjayConfiguration<K, V> setJsonValues(boolean json) {
        return set("codec", json ? "json" : "built-in");
    }

    /** Sets {@code allowed-classes}, the packages and classes that decoding may build; empty for the default. */
    public RedjayConfiguration<K, V> setAllowedClasses(String... packagesOrClasses) {
        return set(
                "allowed-classes",
                Stream.of(packagesOrClasses).map(Objects::requireNonNull).collect(joining(",")));
    }

    /** Sets {@code immutable-types}, whose instances are shared between callers instead of copied. */
    public RedjayConfiguration<K, V> setImmutableTypes(Class<?>... types) {
        return set("immutable-types", Stream.of(types).map(Class::getName).collect(joining(",")));
    }

    /** Sets {@code uuid-keys}, whether a UUID key is stored as 16 bytes instead of readable text. */
    public RedjayConfiguration<K, V> setCompactUuidKeys(boolean compact) {
        return set("uuid-keys", compact ? "compact" : "text");
    }

    private RedjayConfiguration<K, V> set(String name, String value) {
        settings.put(name, value);
        return this;
    }

    /** Puts entries whose keys give equal results in one cluster slot. Every JVM must use the same function. */
    public RedjayConfiguration<K, V> setShardKey(@Nullable Function<? super K, ?> shardKey) {
        this.shardKey = shardKey;
        return this;
    }

    /** Returns the shard-key function, or null if entries spread over all slots. */
    public @Nullable Function<? super K, ?> getShardKey() {
        return shardKey;
    }

    /** Replaces the built-in encoding of keys. Every JVM must use the same encoder. */
    public RedjayConfiguration<K, V> setKeyEncoder(@Nullable KeyEncoder<K> keyEncoder) {
        this.keyEncoder = keyEncoder;
        return this;
    }

    /** Returns the key encoder, or null for the built-in one. */
    public @Nullable KeyEncoder<K> getKeyEncoder() {
        return keyEncoder;
    }

    /** Sets the codec for values, in place of the one that the {@code codec} setting names. */
    public RedjayConfiguration<K, V> setValueCodec(@Nullable ValueCodec<V> valueCodec) {
        this.valueCodec = valueCodec;
        return this;
    }

    /** Returns the value codec, or null if the {@code codec} setting decides. */
    public @Nullable ValueCodec<V> getValueCodec() {
        return valueCodec;
    }

    @Override
    public RedjayConfiguration<K, V> setTypes(Class<K> keyType, Class<V> valueType) {
        super.setTypes(keyType, valueType);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> addCacheEntryListenerConfiguration(
            CacheEntryListenerConfiguration<K, V> listener) {
        super.addCacheEntryListenerConfiguration(listener);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> removeCacheEntryListenerConfiguration(
            CacheEntryListenerConfiguration<K, V> listener) {
        super.removeCacheEntryListenerConfiguration(listener);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setCacheLoaderFactory(@Nullable Factory<? extends CacheLoader<K, V>> factory) {
        super.setCacheLoaderFactory(factory);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setCacheWriterFactory(
            @Nullable Factory<? extends CacheWriter<? super K, ? super V>> factory) {
        super.setCacheWriterFactory(factory);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setExpiryPolicyFactory(@Nullable Factory<? extends ExpiryPolicy> factory) {
        super.setExpiryPolicyFactory(factory);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setReadThrough(boolean readThrough) {
        super.setReadThrough(readThrough);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setWriteThrough(boolean writeThrough) {
        super.setWriteThrough(writeThrough);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setStoreByValue(boolean storeByValue) {
        super.setStoreByValue(storeByValue);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setStatisticsEnabled(boolean enabled) {
        super.setStatisticsEnabled(enabled);
        return this;
    }

    @Override
    public RedjayConfiguration<K, V> setManagementEnabled(boolean enabled) {
        super.setManagementEnabled(enabled);
        return this;
    }

    /**
     * Compares JCache's parts and Redjay's. One with none of Redjay's parts equals the plain configuration that it was
     * copied from.
     */
    @Override
    public boolean equals(@Nullable Object object) {
        if (!super.equals(object)) {
            return false;
        }
        return object instanceof RedjayConfiguration<?, ?> other
                ? settings.equals(other.settings)
                        && Objects.equals(shardKey, other.shardKey)
                        && Objects.equals(keyEncoder, other.keyEncoder)
                        && Objects.equals(valueCodec, other.valueCodec)
                : settings.isEmpty() && shardKey == null && keyEncoder == null && valueCodec == null;
    }

    /** Leaves Redjay's parts out, because {@link MutableConfiguration#equals} does when it is given this object. */
    @Override
    public int hashCode() {
        return super.hashCode();
    }

    /** What a cache does while Redis cannot be reached. */
    public enum OnFailure {
        /** Reads report a miss, so that the application carries on from its source of truth. Writes throw. */
        MISS,
        /** Reads and writes throw {@link javax.cache.CacheException}. */
        THROW,
        /**
         * As {@link #MISS}, but plain puts and removals do not throw. This manager deletes their keys before it serves
         * them again, and others may see the old values until then.
         */
        DEGRADE
    }
}
