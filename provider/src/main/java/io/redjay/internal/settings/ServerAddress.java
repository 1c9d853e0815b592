package io.redjay.internal.settings;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where Redis is and how to log in.
 *
 * @param seeds the servers or Sentinels to ask for the topology, at least one
 * @param tls whether connections use TLS
 * @param user the ACL user, or null for the default one
 * @param password never empty; null when there is none, which a named user may have too
 * @param database the logical database
 * @param primaryName the name by which the Sentinels know the primary, or null without Sentinel
 */
public record ServerAddress(
        List<Endpoint> seeds,
        boolean tls,
        @Nullable String user,
        @Nullable String password,
        int database,
        @Nullable String primaryName) {

    public ServerAddress {
        seeds = List.copyOf(seeds);
    }

    /** Returns the address as a URI without credentials, fit for a log. */
    @Override
    public String toString() {
        return (tls ? "rediss" : "redis")
                + (primaryName == null ? "://" : "-sentinel://")
                + seeds.stream().map(Endpoint::toString).collect(joining(","))
                + (database == 0 ? "" : "/" + database)
                + (primaryName == null ? "" : "#" + primaryName);
    }

    /**
     * One server.
     *
     * @param host a name or an IP address, without the brackets of IPv6
     * @param port the TCP port
     */
    public record Endpoint(String host, int port) {
        @Override
        public String toString() {
            return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        }
    }
}
