package io.redjay.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class TestbedTest {
    /** Runs until the server's own count of its CPU time has risen by a twentieth of a second. */
    private static final String BURN = """
            local function used()
              local info = redis.call('INFO', 'cpu')
              return info:match('used_cpu_sys:([%d.]+)') + info:match('used_cpu_user:([%d.]+)')
            end
            local start = used()
            while used() - start < 0.05 do end""";

    @Test
    void countsTheServersCpuTimeAndCleansUpBehindAProxy() {
        try (Testbed testbed = new Testbed()) {
            Servers servers =
                    testbed.serversFor(Setting.USUAL.onSingleServer().withAddedRoundTrip(Duration.ofNanos(200_000)));
            try (Jedis jedis = new Jedis(servers.uri())) {
                Duration before = servers.cpuTime().orElseThrow();
                jedis.eval(BURN);
                assertThat(servers.cpuTime().orElseThrow().minus(before))
                        .isBetween(Duration.ofMillis(49), Duration.ofMillis(200));

                jedis.set("key", "value");
                servers.cleanUp();
                assertThat(jedis.dbSize()).isZero();
            }
        }
    }
}
