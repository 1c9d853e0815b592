package io.redjay.bench.faults;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import redis.clients.jedis.Jedis;

/** The rows of the table. The last three hit a cluster of three primaries, and the others a single server. */
enum Scenario {
    /** The control: it shows that each cache does hear of a replaced value. */
    NO_FAULT("None") {
        @Override
        void strike(RedisDeployment redis, Trial trial) {
            trial.open(redis.uri());
            trial.healthy();
            trial.startCalling();
            trial.replaceValue();
        }
    },
    DOWN_AT_START("Redis down at start") {
        @Override
        void strike(RedisDeployment redis, Trial trial) throws InterruptedException {
            saveAndKill(victim(redis));
            trial.tryToOpen(redis.uri());
            trial.startCalling();
            trial.hold(Duration.ofSeconds(3));
            victim(redis).restartWithData();
            trial.healthy();
        }
    },
    SERVER_KILLED("Server killed for 15 s") {
        @Override
        void strike(RedisDeployment redis, Trial trial) throws InterruptedException {
            trial.open(redis.uri());
            saveAndKill(victim(redis));
            trial.startCalling();
            trial.hold(Duration.ofSeconds(15));
            victim(redis).restartWithData();
            trial.healthy();
            trial.replaceValue();
        }
    },
    SERVER_FROZEN("Server frozen for 45 s") {
        @Override
        void strike(RedisDeployment redis, Trial trial) throws InterruptedException {
            trial.open(redis.uri());
            victim(redis).freeze();
            trial.startCalling();
            trial.hold(TWO_SLOW_CALLS);
            victim(redis).thaw();
            trial.healthy();
            trial.replaceValue();
        }
    },
    NETWORK_SILENT("Network silent for 45 s") {
        @Override
        void strike(RedisDeployment redis, Trial trial) throws InterruptedException {
            FaultProxy proxy = trial.own(FaultProxy.to(victim(redis)));
            trial.open(proxy.uri());
            proxy.silence();
            trial.startCalling();
            trial.replaceValue();
            trial.hold(TWO_SLOW_CALLS);
            proxy.resume();
            trial.healthy();
        }
    },
    CONNECTIONS_KILLED("Connections killed") {
        @Override
        void strike(RedisDeployment redis, Trial trial) {
            FaultProxy proxy = trial.own(FaultProxy.to(victim(redis)));
            trial.open(proxy.uri());
            proxy.cutConnections();
            trial.healthy();
            trial.startCalling();
            trial.replaceValue();
        }
    },
    PRIMARY_KILLED("Primary killed, replica takes over") {
        @Override
        RedisDeployment deploy() {
            return RedisCluster.start(3, 1);
        }

        @Override
        void strike(RedisDeployment redis, Trial trial) {
            trial.open(redis.uri());
            victim(redis).kill();
            trial.startCalling();
            ((RedisCluster) redis).awaitHealthy();
            trial.healthy();
            trial.replaceValue();
        }
    },
    PLANNED_FAILOVER("Planned failover") {
        @Override
        RedisDeployment deploy() {
            return RedisCluster.start(3, 1);
        }

        @Override
        void strike(RedisDeployment redis, Trial trial) {
            trial.open(redis.uri());
            trial.startCalling();
            ((RedisCluster) redis).failOver(victim(redis));
            trial.healthy();
            trial.replaceValue();
        }
    },
    RESHARDING("All of a primary's slots moved") {
        @Override
        RedisDeployment deploy() {
            return RedisCluster.start(3);
        }

        @Override
        void strike(RedisDeployment redis, Trial trial) {
            RedisCluster cluster = (RedisCluster) redis;
            RedisServer source = victim(redis);
            List<RedisServer> others = cluster.primaries().stream()
                    .filter(primary -> !primary.equals(source))
                    .toList();
            trial.open(redis.uri());
            trial.startCalling();
            cluster.moveSlots(cluster.slotsOf(source), others.get(0));
            trial.healthy();
            trial.replaceValue();
        }
    };

    /** Long enough for the slowest library to give up twice. */
    private static final Duration TWO_SLOW_CALLS = Duration.ofSeconds(45);

    private final String label;

    Scenario(String label) {
        this.label = label;
    }

    /** Returns its lines of the table. */
    List<String> measure() throws InterruptedException {
        try (RedisDeployment redis = deploy();
                Trial trial = new Trial(redis)) {
            strike(redis, trial);
            return trial.conclude(label);
        }
    }

    RedisDeployment deploy() {
        return RedisServer.start();
    }

    abstract void strike(RedisDeployment redis, Trial trial) throws InterruptedException;

    private static RedisServer victim(RedisDeployment redis) {
        return redis.primaryOf(Library.TAG);
    }

    /** With its data back after the restart, a miss can only mean that the library is not asking. */
    private static void saveAndKill(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            jedis.save();
        }
        server.kill();
    }

    /** Returns the name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
