package io.redjay.bench.contenders;

import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.sync.RedisAdvancedClusterCommands;
import io.redjay.bench.measure.Stage;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lettuce's cluster client with its defaults, whose callers share one connection to each primary. Only for strings. */
public enum Lettuces implements Contender {
    SHARED;

    @Override
    public String label() {
        return "Lettuce";
    }

    public static StatefulRedisClusterConnection<String, String> connect(Stage stage) {
        RedisClusterClient client =
                RedisClusterClient.create("redis://" + stage.primaries().get(0));
        return stage.own(stage.own(client).connect());
    }

    @Override
    public <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
        return new LettuceStore<>(connect(stage).sync(), stage.keyPrefix(), type);
    }

    private record LettuceStore<K, V>(
            RedisAdvancedClusterCommands<String, String> commands, String prefix, Class<V> type)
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
