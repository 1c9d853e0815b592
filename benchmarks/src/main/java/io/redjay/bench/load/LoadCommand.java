package io.redjay.bench.load;

import static io.redjay.bench.report.Unit.BYTES;

import com.sun.management.OperatingSystemMXBean;
import io.redjay.bench.contenders.Address;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.run.Testbed;
import io.redjay.bench.study.Refusal;
import io.redjay.bench.study.RunOptions;
import io.redjay.bench.study.Session;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the user's load: checks that it fits and that each client can connect, says what it will store, and starts. */
public final class LoadCommand {
    private final Load load;
    private final ServerOptions server;
    private final RunOptions options;
    private final List<Client> chosen;

    /** Refuses what this machine has no room for. */
    public LoadCommand(Load load, ServerOptions server, RunOptions options) {
        this.load = load;
        this.server = server;
        this.options = options;
        this.chosen = Stream.of(Client.values())
                .filter(client -> options.chooses(client.label()))
                .toList();
        Refusal.unless(!chosen.isEmpty(), "No contender matches --contenders. --list shows them.");
        double needed =
                chosen.size() * (load.heapGib() * 0x1p30 + (server.address().isEmpty() ? load.redisBytes() : 0));
        double memory = (double)
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        Refusal.unless(
                needed < memory,
                "The contenders need about %s of memory, and this machine has %s. Lower --count, --value-size or --threads, or choose fewer with --contenders."
                        .formatted(BYTES.of(needed), BYTES.of(memory)));
    }

    /** Removes what a killed run has left. Returns how many keys that was. */
    public static long clean(ServerOptions server, String prefix) {
        Address address = server.address().orElseThrow(() -> new Refusal("Name the server, with --uri."));
        server.trust();
        return new OwnServers(address, prefix).removeKeys();
    }

    public LoadStudy onLocalCluster() {
        return new LoadStudy(load, true, chosen, List.of());
    }

    /** Returns whether every contender that ran gave right results. */
    public boolean run(Session session) throws IOException {
        Optional<Address> address = server.address();
        if (address.isEmpty()) {
            announce("a throw-away local cluster");
            try (Testbed testbed = new Testbed()) {
                return session.run(onLocalCluster(), testbed::serversFor);
            }
        }
        server.trust().ifPresent(options::addJvmArgument);
        OwnServers servers = new OwnServers(address.get(), OwnServers.newPrefix());
        servers.checkRoomFor(chosen.size(), load.redisBytes());
        announce(address.get() + ", under the key prefix " + servers.namespacePrefix());
        try (servers) {
            return session.run(withClientsThatConnect(servers), setting -> servers);
        }
    }

    private void announce(String place) {
        System.err.printf(
                "Storing about %s (%,d entries for each of %d contenders) on %s%n",
                BYTES.of((double) chosen.size() * load.redisBytes()), load.count(), chosen.size(), place);
    }

    private LoadStudy withClientsThatConnect(OwnServers servers) {
        List<Client> able = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (Client client : chosen) {
            Optional<String> obstacle = obstacle(client, servers);
            if (obstacle.isEmpty()) {
                able.add(client);
                continue;
            }
            Refusal.unless(client != Client.REDJAY, "Redjay cannot use that server: " + obstacle.get());
            String note = "Skipped " + client.label() + ", which cannot use that server: " + obstacle.get();
            System.err.println(note);
            skipped.add(note);
        }
        return new LoadStudy(load, servers.isCluster(), able, skipped);
    }

    /** Tries the client out with one entry. */
    private static Optional<String> obstacle(Client client, OwnServers servers) {
        Stage stage = new Stage(servers.uri(), servers.namespacePrefix() + "try-" + client, 1, servers.isCluster());
        try (AutoCloseable closing = stage::close) {
            new MixedCalls(new Load(1, 1, 1, 1, 0, 100), client, stage)
                    .operation(0)
                    .run(0);
            return Optional.empty();
        } catch (Exception e) {
            return Optional.of(servers.reason(e));
        }
    }
}
