package io.redjay.bench.measure;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.HostAndPort;

/** Where one contender runs one row. It closes what the contender opened when the row ends. */
public final class Stage {
    /** The name that every contender gives its cache, so that Redis keys are equally long. */
    public static final String CACHE = "bench";

    private final URI uri;
    private final String namespace;
    private final int threads;
    private final boolean cluster;
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    public Stage(URI uri, String namespace, int threads) {
        this(uri, namespace, threads, true);
    }

    public Stage(URI uri, String namespace, int threads, boolean cluster) {
        this.cluster = cluster;
        this.uri = uri;
        this.namespace = namespace;
        this.threads = threads;
    }

    public URI uri() {
        return uri;
    }

    public boolean isCluster() {
        return cluster;
    }

    /** The servers that the URI names, each with its port. */
    public List<HostAndPort> primaries() {
        String authority = uri.getRawAuthority();
        return Stream.of(authority.substring(authority.lastIndexOf('@') + 1).split(","))
                .map(HostAndPort::from)
                .toList();
    }

    /** A word that no other contender of the row has. */
    public String namespace() {
        return namespace;
    }

    /** How this contender's Redis keys start. */
    public String keyPrefix() {
        return namespace + ":" + CACHE + ":";
    }

    public int threads() {
        return threads;
    }

    public <T extends AutoCloseable> T own(T resource) {
        onClose(resource);
        return resource;
    }

    public void onClose(AutoCloseable action) {
        resources.push(action);
    }

    public void close() throws Exception {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }
}
