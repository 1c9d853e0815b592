package io.redjay.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class RedisSentinelTest {
    @Test
    void aFailoverSwapsTheRolesAndARestartedSentinelRemembersIt() {
        List<String> password = List.of("--requirepass", "secret");
        try (RedisSentinel redis = RedisSentinel.start(1, 1, password, password)) {
            RedisServer old = redis.primary();

            RedisServer promoted = redis.failOver();
            redis.awaitHealthy();
            redis.sentinels().get(0).restart();

            assertThat(redis.primaries()).containsExactly(promoted).doesNotContain(old);
            try (Jedis jedis = old.connect()) {
                assertThat(jedis.info("replication")).contains("master_port:" + promoted.port());
            }
        }
    }

    @Test
    void aFailoverWithoutAReplicaIsRefused() {
        try (RedisSentinel redis = RedisSentinel.start(0, 1)) {
            assertThat(redis.uri())
                    .hasToString("redis-sentinel://" + redis.sentinels().get(0) + "#main");
            assertThatThrownBy(redis::failOver).hasMessageContaining("needs a running replica");
        }
    }
}
