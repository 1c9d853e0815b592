package io.redjay.testkit;

import java.net.InetAddress;

/** The connections to one proxy that a fault hits. Equal values name the same connections. */
sealed interface Callers {
    Callers CLIENTS = new Clients();
    Callers NODES = new Nodes();

    boolean include(ProxiedConnection connection);

    record Clients() implements Callers {
        @Override
        public boolean include(ProxiedConnection connection) {
            return !NODES.include(connection);
        }
    }

    record User(String name) implements Callers {
        @Override
        public boolean include(ProxiedConnection connection) {
            return name.equals(connection.user());
        }
    }

    /** The nodes of a {@link ClusterNetwork}, each of which calls from a loopback address of its own. */
    record Nodes() implements Callers {
        @Override
        public boolean include(ProxiedConnection connection) {
            return !connection.source().getHostAddress().equals(Ports.LOOPBACK);
        }
    }

    record Node(InetAddress source) implements Callers {
        @Override
        public boolean include(ProxiedConnection connection) {
            return source.equals(connection.source());
        }
    }
}
