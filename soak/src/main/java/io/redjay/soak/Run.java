package io.redjay.soak;

import io.redjay.soak.check.Checker;
import io.redjay.soak.check.Report;
import io.redjay.soak.history.Clock;
import io.redjay.soak.history.History;
import io.redjay.soak.nemesis.Clients;
import io.redjay.soak.nemesis.Fault;
import io.redjay.soak.nemesis.Nemesis;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One soak. The seed fixes the order of the faults and each thread's calls, but not how they interleave.
 *
 * @param folder for the history, the fault log and the logs of clients and servers
 */
record Run(Duration duration, long seed, List<Fault> faults, Path folder) {

    Report perform(PrintStream progress) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        try (RedisCluster cluster = Nemesis.startCluster();
                Clients clients = new Clients(folder)) {
            Clock clock = new Clock(System.nanoTime());
            clients.start(cluster.uri(), seed, clock);
            try {
                new Nemesis(cluster, clients, clock, History.faultFile(folder), progress).run(faults, duration, seed);
            } finally {
                for (RedisServer server : cluster.servers()) {
                    int port = cluster.network().clientsOf(server).port();
                    Files.writeString(folder.resolve("server-" + port + ".log"), server.log());
                }
                clients.stop();
            }
        }
        Report report = Checker.check(History.read(folder));
        Files.writeString(folder.resolve("report.txt"), "Seed " + seed + "\n\n" + report + "\n");
        return report;
    }

    void deleteFolder() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
