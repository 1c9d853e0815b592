package io.redjay.testkit;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/**
 * A real primary, its replicas, and the Sentinels that watch them, each a {@link RedisServer}. The Sentinels replace a
 * primary that has been silent for a second and a half. Methods that describe it ask the Sentinels on each call, and do
 * not wait for one that is frozen or dead.
 */
public final class RedisSentinel implements RedisDeployment {
    /** The name by which the Sentinels know the primary. */
    private static final String PRIMARY_NAME = "main";

    private final List<RedisServer> servers = new CopyOnWriteArrayList<>();
    private final List<RedisServer> sentinels = new CopyOnWriteArrayList<>();
    private volatile @Nullable RedisServer lastKnown;

    private RedisSentinel() {}

    /** Starts a deployment, and returns when it {@linkplain #awaitHealthy() is healthy}. A majority is the quorum. */
    public static RedisSentinel start(int replicas, int sentinels) {
        return start(replicas, sentinels, List.of(), List.of());
    }

    /**
     * Like {@link #start(int, int)}. The Sentinels are told the servers' {@code --requirepass}. For TLS, give both lists
     * the certificates.
     *
     * @param serverArguments for the primary and the replicas
     * @param sentinelArguments for the Sentinels, such as {@code "--requirepass", "secret"}
     */
    public static RedisSentinel start(
            int replicas, int sentinels, List<String> serverArguments, List<String> sentinelArguments) {
        if (replicas < 0 || sentinels < 1) {
            throw new IllegalArgumentException(
                    "Sentinel needs 0 or more replicas and 1 or more Sentinels, not " + replicas + " and " + sentinels);
        }
        RedisSentinel deployment = new RedisSentinel();
        try {
            deployment.startServers(replicas, ServerCommand.of(false, serverArguments.toArray(String[]::new)));
            deployment.startSentinels(sentinels, ServerCommand.sentinel(sentinelArguments.toArray(String[]::new)));
            deployment.awaitHealthy();
            return deployment;
        } catch (RuntimeException | Error e) {
            deployment.close();
            throw e;
        }
    }

    private void startServers(int replicas, ServerCommand command) {
        RedisServer primary = RedisServer.start(command, Ports::reserve);
        servers.add(primary);
        lastKnown = primary;
        for (int i = 0; i < replicas; i++) {
            RedisServer replica = RedisServer.start(command, Ports::reserve);
            servers.add(replica);
            try (Jedis jedis = replica.connect()) {
                jedis.replicaof(primary.host(), primary.clientPort());
            }
        }
    }

    private void startSentinels(int count, ServerCommand command) {
        RedisServer primary = servers.get(0);
        for (int i = 0; i < count; i++) {
            RedisServer sentinel = RedisServer.start(command, Ports::reserve);
            sentinels.add(sentinel);
            try (Jedis jedis = sentinel.connect()) {
                // By default they look for replicas every ten seconds, and stand still for 30 after a short stall.
                jedis.sendCommand(
                        Protocol.Command.SENTINEL,
                        "DEBUG info-period 250 publish-period 500 tilt-trigger 60000".split(" ", -1));
                jedis.sentinelMonitor(PRIMARY_NAME, primary.host(), primary.clientPort(), count / 2 + 1);
                jedis.sentinelSet(PRIMARY_NAME, Map.of("down-after-milliseconds", "1500", "failover-timeout", "3000"));
                String password = primary.password();
                if (password != null) {
                    jedis.sentinelSet(PRIMARY_NAME, Map.of("auth-pass", password));
                }
            }
        }
    }

    /** Returns the primary and the replicas, dead or alive, in the order of starting. */
    public List<RedisServer> servers() {
        return List.copyOf(servers);
    }

    /** Returns the Sentinels, dead or alive. One that is restarted remembers what it knew. */
    public List<RedisServer> sentinels() {
        return List.copyOf(sentinels);
    }

    /** Returns {@code redis-sentinel://127.0.0.1:port[,…]#main}, or with TLS {@code rediss-sentinel://…}. */
    @Override
    public URI uri() {
        return URI.create(sentinels.stream()
                .map(sentinel -> sentinel.host() + ":" + sentinel.clientPort())
                .collect(Collectors.joining(",", sentinels.get(0).scheme() + "-sentinel://", "#" + PRIMARY_NAME)));
    }

    /** Returns the server that the best-informed Sentinel names, or the last one named if no Sentinel is awake. */
    public RedisServer primary() {
        long newest = -1;
        for (RedisServer sentinel : awake(sentinels)) {
            try (Jedis jedis = sentinel.connect()) {
                long epoch = Long.parseLong(jedis.sentinelMaster(PRIMARY_NAME).getOrDefault("config-epoch", "0"));
                if (epoch > newest) {
                    newest = epoch;
                    lastKnown = namedBy(jedis);
                }
            }
        }
        return Optional.ofNullable(lastKnown).orElseThrow();
    }

    private RedisServer namedBy(Jedis sentinel) {
        int port = Integer.parseInt(
                sentinel.sentinelGetMasterAddrByName(PRIMARY_NAME).get(1));
        return servers.stream()
                .filter(server -> server.clientPort() == port)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("A Sentinel names a stranger at port " + port));
    }

    @Override
    public List<RedisServer> primaries() {
        return List.of(primary());
    }

    @Override
    public RedisServer primaryOf(byte[] key) {
        return primary();
    }

    @Override
    public void flushAll() {
        primary().flushAll();
    }

    /**
     * Has a Sentinel promote a replica, and returns that as soon as the Sentinel names it. The old primary then still
     * takes writes, which are lost, until it is made a replica about two seconds later. For an unplanned failover,
     * {@linkplain RedisServer#kill() kill} the primary and {@linkplain #awaitSuccessorOf await its successor}.
     */
    public RedisServer failOver() {
        RedisServer old = primary();
        if (awake(servers).stream().allMatch(old::equals) || awake(sentinels).isEmpty()) {
            throw new IllegalStateException("A failover needs a running replica and a running Sentinel");
        }
        awaitHealthy();
        Poll.until("a Sentinel to start a failover", () -> {
            try (Jedis jedis = awake(sentinels).get(0).connect()) {
                jedis.sentinelFailover(PRIMARY_NAME);
                return Optional.empty();
            } catch (JedisDataException notYet) {
                return Optional.of("it said " + notYet.getMessage());
            }
        });
        return awaitSuccessorOf(old);
    }

    /** Waits until a Sentinel names another primary, and returns that. */
    public RedisServer awaitSuccessorOf(RedisServer old) {
        Poll.until(
                "the Sentinels to replace " + old,
                () -> primary().equals(old) ? Optional.of("they still name it") : Optional.empty());
        return primary();
    }

    /**
     * Waits until the Sentinels that are neither dead nor frozen know each other and name one running primary, and until
     * every other running server has synced with it and is known to them.
     *
     * @throws IllegalStateException after a minute, saying what is still wrong
     */
    public void awaitHealthy() {
        Poll.until("a healthy Sentinel deployment", () -> {
            try {
                RedisServer primary = primary();
                if (!primary.isAwake()) {
                    return Optional.of("the primary " + primary + " is frozen or dead");
                }
                List<RedisServer> replicas = awake(servers).stream()
                        .filter(server -> !server.equals(primary))
                        .toList();
                return Stream.concat(
                                replicas.stream().map(replica -> lagOf(replica, primary)),
                                awake(sentinels).stream().map(sentinel -> ignoranceOf(sentinel, primary, replicas)))
                        .flatMap(Optional::stream)
                        .findFirst();
            } catch (JedisException e) {
                return Optional.of("a server does not answer: " + e.getMessage());
            }
        });
    }

    private static Optional<String> lagOf(RedisServer replica, RedisServer primary) {
        try (Jedis jedis = replica.connect()) {
            String info = jedis.info("replication");
            return info.contains("master_port:" + primary.clientPort()) && info.contains("master_link_status:up")
                    ? Optional.empty()
                    : Optional.of(replica + " has not synced with " + primary);
        }
    }

    private Optional<String> ignoranceOf(RedisServer sentinel, RedisServer primary, List<RedisServer> replicas) {
        try (Jedis jedis = sentinel.connect()) {
            if (!namedBy(jedis).equals(primary)
                    || !"master".equals(jedis.sentinelMaster(PRIMARY_NAME).get("flags"))) {
                return Optional.of("the Sentinel " + sentinel + " has not settled on " + primary);
            }
            if (jedis.sentinelSentinels(PRIMARY_NAME).size() < awake(sentinels).size() - 1) {
                return Optional.of("the Sentinel " + sentinel + " does not know all the others");
            }
            long synced = jedis.sentinelReplicas(PRIMARY_NAME).stream()
                    .filter(replica -> "slave".equals(replica.get("flags")))
                    .filter(replica -> "ok".equals(replica.get("master-link-status")))
                    .count();
            return synced < replicas.size()
                    ? Optional.of("the Sentinel " + sentinel + " does not know all replicas")
                    : Optional.empty();
        }
    }

    private static List<RedisServer> awake(List<RedisServer> processes) {
        return processes.stream().filter(RedisServer::isAwake).toList();
    }

    @Override
    public void close() {
        sentinels.forEach(RedisServer::close);
        servers.forEach(RedisServer::close);
    }

    /** Returns the deployment's URI. */
    @Override
    public String toString() {
        return uri().toString();
    }
}
