package io.redjay.examples;

import io.redjay.testkit.RedisCluster;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.UUID;

/** The command behind {@code scripts/demo}: finds a Redis, runs the {@link Tour} on it, and cleans up. */
public final class Demo {
    private static final String USAGE = """
            Usage: scripts/demo [--uri redis://[user:password@]host:port[,host:port...][/db]]
            Without --uri, it starts a cluster of its own. With it, it touches only keys under a new prefix.
            Write rediss:// for TLS, and percent-encode special characters in a password.""";

    private final PrintStream out;

    private Demo(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    /** Returns the exit status. No message repeats an argument, because it may hold a password. */
    static int run(String[] args, PrintStream out, PrintStream err) {
        String line = String.join(" ", args);
        try {
            if (args.length == 0) {
                new Demo(out).onOwnCluster();
            } else if (line.matches("--uri[ =]rediss?://.+")) {
                new Demo(out).onUsersRedis(new URI(line.substring("--uri ".length())));
            } else if (line.equals("--help") || line.equals("-h")) {
                out.println(USAGE);
            } else {
                err.println(USAGE);
                return 2;
            }
            return 0;
        } catch (URISyntaxException e) {
            err.println("Not a valid URI: " + e.getReason() + "\n" + USAGE);
            return 2;
        } catch (IOException | RuntimeException e) {
            err.println("The demo failed: " + e);
            for (Throwable cause = e.getCause(); cause != null; cause = cause.getCause()) {
                err.println("  because of " + cause);
            }
            return 1;
        }
    }

    private void onOwnCluster() throws IOException {
        try (RedisCluster cluster = RedisCluster.start(3)) {
            out.println("Started a Redis cluster of 3 primaries: " + cluster.uri());
            try (PlainRedis plainRedis = new PlainRedis(cluster.uri(), "demo")) {
                tour(cluster.uri(), "demo", plainRedis);
            }
        }
        out.println("\nStopped the cluster. Every check passed.");
    }

    private void onUsersRedis(URI redis) throws IOException {
        String keyPrefix = "redjay-demo-" + UUID.randomUUID().toString().substring(0, 13);
        out.println("Using your Redis, and only keys that start with " + keyPrefix);
        try (PlainRedis plainRedis = new PlainRedis(redis, keyPrefix);
                Cleanup cleanup = new Cleanup(plainRedis)) {
            tour(redis, keyPrefix, plainRedis);
        }
        out.println("\nNo key of the demo's is left. Every check passed.");
    }

    private void tour(URI redis, String keyPrefix, PlainRedis plainRedis) throws IOException {
        try (StorefrontJvm storefront = new StorefrontJvm(redis, keyPrefix);
                Catalog catalog = new Catalog(redis, keyPrefix)) {
            out.printf(
                    "Two application JVMs: a back office (pid %d) and a storefront (pid %d)%n",
                    ProcessHandle.current().pid(), storefront.pid());
            new Tour(catalog.products(), storefront, plainRedis, out).run();
        }
    }
}
