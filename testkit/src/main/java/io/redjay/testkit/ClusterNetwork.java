package io.redjay.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The network of a {@linkplain RedisCluster#startProxied proxied cluster}. Every node announces the ports of two
 * proxies, so clients, the cluster bus and replication all pass through them. The testkit's own connections, and
 * {@link RedisServer#connect()}, do not. It is safe to use from several threads.
 */
public final class ClusterNetwork {
    private final Map<RedisServer, Site> sites = new LinkedHashMap<>();
    private final Set<RedisServer> isolated = new HashSet<>();
    private int started;

    /** Replicas call at the clients' port, so the proxies tell nodes from clients by the address that they call from. */
    private record Site(InetAddress source, FaultProxy front, FaultProxy bus) {
        List<FaultProxy> proxies() {
            return List.of(front, bus);
        }
    }

    ClusterNetwork() {}

    /** Returns the proxy through which clients reach the node. Its faults spare the other nodes. */
    public synchronized FaultProxy clientsOf(RedisServer node) {
        return siteOf(node).front();
    }

    /**
     * Silences the bus and replication between this node and all others, both ways. Clients still reach it, so a
     * primary takes writes until it notices, while its replica is promoted.
     */
    public synchronized void isolate(RedisServer node) {
        Site site = siteOf(node);
        isolated.add(node);
        site.proxies().forEach(proxy -> proxy.of(Callers.NODES).silence());
        sites.values().forEach(other -> deafen(other, site));
    }

    /** Ends every isolation, silence and hold, for nodes and for clients, and delivers what was held. */
    public synchronized void heal() {
        isolated.clear();
        sites.values().forEach(site -> site.proxies().forEach(FaultProxy::resumeAll));
    }

    synchronized RedisServer start(ServerCommand command) {
        InetAddress source = nextSource();
        ServerSocket front = FaultProxy.listen();
        ServerSocket bus = FaultProxy.listen();
        RedisServer node;
        try {
            node = RedisServer.start(
                    command.plus("--bind-source-addr", source.getHostAddress())
                            .plus("--cluster-announce-ip", Ports.LOOPBACK)
                            .plus(ServerCommand.ANNOUNCED_PORT, Integer.toString(front.getLocalPort()))
                            .plus(ServerCommand.ANNOUNCED_BUS_PORT, Integer.toString(bus.getLocalPort())),
                    Ports::reserve);
        } catch (RuntimeException | Error e) {
            FaultProxy.stopListening(front);
            FaultProxy.stopListening(bus);
            throw e;
        }
        Site site = new Site(source, FaultProxy.to(node.port(), front), FaultProxy.to(node.busPort(), bus));
        isolated.forEach(other -> deafen(site, siteOf(other)));
        sites.put(node, site);
        return node;
    }

    synchronized void remove(RedisServer node) {
        isolated.remove(node);
        Site site = sites.remove(node);
        if (site != null) {
            site.proxies().forEach(FaultProxy::close);
        }
    }

    private static void deafen(Site listener, Site caller) {
        listener.proxies()
                .forEach(proxy -> proxy.of(new Callers.Node(caller.source())).silence());
    }

    private Site siteOf(RedisServer node) {
        Site site = sites.get(node);
        if (site == null) {
            throw new IllegalArgumentException(node + " is not a node of this cluster");
        }
        return site;
    }

    /** Redis falls back to the usual address if it cannot use this one, and would then pass for a client. */
    private InetAddress nextSource() {
        int host = 2 + started++;
        try (Socket probe = new Socket()) {
            InetAddress source = InetAddress.getByAddress(new byte[] {127, 0, (byte) (host >> 8), (byte) host});
            probe.bind(new InetSocketAddress(source, 0));
            return source;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "A proxied cluster needs a loopback address for each node, from 127.0.0.2 up. On macOS, add each "
                            + "as with 'sudo ifconfig lo0 alias 127.0.0.2'.",
                    e);
        }
    }
}
