package io.redjay.soak.history;

import java.time.Duration;

/** What the clients are set up with and judged by. Shorter than the defaults, so that a minute holds every fault. */
public final class Terms {
    public static final int JVMS = 3;
    public static final Duration TIMEOUT = Duration.ofSeconds(1);
    public static final Duration MAX_STALENESS = Duration.ofMillis(400);
    public static final Duration TTL = Duration.ofMillis(300);

    /** How soon after the cluster is healthy every call must be served again. */
    public static final Duration RECOVERY = Duration.ofSeconds(1);

    private Terms() {}

    /** The ACL user by which the proxies know a JVM. */
    public static String userOf(int jvm) {
        return "jvm" + jvm;
    }

    public static long micros(Duration duration) {
        return duration.toNanos() / 1_000;
    }
}
