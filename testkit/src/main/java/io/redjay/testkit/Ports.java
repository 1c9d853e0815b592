package io.redjay.testkit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out free loopback ports. */
final class Ports {
    static final String LOOPBACK = "127.0.0.1";

    // Below the range that kernels give to outgoing connections, one of which could
    // otherwise take a killed server's port before the server restarts.
    private static final int FIRST = 20_000;
    private static final int LIMIT = 32_768;

    private static final Set<Integer> RESERVED = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** Returns a port that is free now, and that this JVM will not hand out again until it is released. */
    static int reserve() {
        for (int attempt = 0; attempt < 1_000; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST, LIMIT);
            if (RESERVED.add(port)) {
                if (isFree(port)) {
                    return port;
                }
                release(port);
            }
        }
        throw new IllegalStateException("Found no free port on " + LOOPBACK + " from " + FIRST + " to " + (LIMIT - 1));
    }

    static void release(int port) {
        RESERVED.remove(port);
    }

    @SuppressWarnings("AddressSelection") // Servers bind IPv4 only, whichever loopback the JVM prefers.
    static InetSocketAddress address(int port) {
        return new InetSocketAddress(LOOPBACK, port);
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(address(port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
