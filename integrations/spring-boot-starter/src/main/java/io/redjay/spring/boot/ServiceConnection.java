package io.redjay.spring.boot;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails.Cluster;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails.MasterReplica;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails.Node;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails.Sentinel;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails.Standalone;

/** The Redis that Docker Compose, Testcontainers or a cloud binding gives Spring Data Redis, in place of its settings. */
record ServiceConnection(ObjectProvider<DataRedisConnectionDetails> details) {
    Optional<Servers> servers(SpringRedisSettings settings) {
        return Optional.ofNullable(details.getIfAvailable()).map(given -> servers(given, settings.urlHasTls()));
    }

    private static Servers servers(DataRedisConnectionDetails given, boolean urlHasTls) {
        Sentinel sentinel = given.getSentinel();
        Cluster cluster = given.getCluster();
        MasterReplica replicated = given.getMasterReplica();
        List<Node> nodes;
        int database = 0;
        if (sentinel != null) {
            nodes = sentinel.getNodes();
            database = sentinel.getDatabase();
        } else if (cluster != null) {
            nodes = cluster.getNodes();
        } else if (replicated != null) {
            nodes = replicated.getNodes().stream().limit(1).toList();
            database = replicated.getDatabase();
        } else {
            Standalone single = Objects.requireNonNull(given.getStandalone(), "the connection details name no server");
            nodes = List.of(new Node(single.getHost(), single.getPort()));
            database = single.getDatabase();
        }
        boolean hasBundle = given.getSslBundle() != null;
        return new Servers(
                nodes.stream()
                        .map(node -> Servers.node(node.host(), node.port()))
                        .toList(),
                database,
                new Servers.Login(given.getUsername(), given.getPassword()),
                sentinel == null
                        ? null
                        : new Servers.Sentinel(
                                sentinel.getMaster(),
                                new Servers.Login(sentinel.getUsername(), sentinel.getPassword())),
                hasBundle || urlHasTls,
                hasBundle ? () -> Objects.requireNonNull(given.getSslBundle()) : null);
    }
}
