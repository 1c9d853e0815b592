package io.redjay.bench.contenders;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.redjay.bench.measure.Stage;
import io.redjay.internal.settings.ServerAddress;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lettuce with its defaults, whose callers share one connection to each primary. Only for strings. */
public enum Lettuces implements Contender {
    SHARED;

    @Override
    public String label() {
        return "Lettuce";
    }

    public static StatefulRedisClusterConnection<String, String> connect(Stage stage) {
        RedisClusterClient client = RedisClusterClient.create(uriOf(stage));
        return stage.own(stage.own(client).connect());
    }

    public static <K, V> StatefulRedisConnection<K, V> connectToServer(Stage stage, RedisCodec<K, V> codec) {
        return stage.own(stage.own(RedisClient.create(uriOf(stage))).connect(codec));
    }

    private static RedisURI uriOf(Stage stage) {
        ServerAddress address = Address.of(stage).parts();
        Endpoint seed = address.seeds().get(0);
        RedisURI.Builder uri = RedisURI.Builder.redis(seed.host(), seed.port())
                .withSsl(address.tls())
                .withDatabase(address.database());
        String password = Objects.requireNonNullElse(address.password(), "");
        if (address.user() != null) {
            uri.withAuthentication(address.user(), password);
        } else if (!password.isEmpty()) {
            uri.withPassword(password.toCharArray());
        }
        return uri.build();
    }

    @Override
    public <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
        return new LettuceStore<>(
                stage.isCluster()
                        ? connect(stage).sync()
                        : connectToServer(stage, StringCodec.UTF8).sync(),
                stage.keyPrefix(),
                type);
    }

    private record LettuceStore<K, V>(RedisClusterCommands<String, String> commands, String prefix, Class<V> type)
            implements Store<K, V> {
        @Override
        public @Nullable V get(K key) {
            return type.cast(commands.get(prefix + key));
        }

        @Override
        public void put(K key, V value) {
            commands.set(prefix + key, (String) value);
        }

        @Override
        public Map<K, V> getAll(Set<K> keys) {
            Iterator<K> asked = keys.iterator();
            Map<K, V> found = new HashMap<>();
            commands.mget(keys.stream().map(key -> prefix + key).toArray(String[]::new))
                    .forEach(reply -> {
                        K key = asked.next();
                        reply.ifHasValue(value -> found.put(key, type.cast(value)));
                    });
            return found;
        }

        @Override
        public void putAll(Map<K, V> entries) {
            Map<String, String> strings = new HashMap<>();
            entries.forEach((key, value) -> strings.put(prefix + key, (String) value));
            commands.mset(strings);
        }
    }
}
