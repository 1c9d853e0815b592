package io.redjay.internal.redis;

import io.redjay.internal.settings.ConnectionSettings;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.HostAndPort;

/**
 * Asks every Sentinel, several times per {@code max-staleness}, who the primary is. Polling needs no subscription that
 * could fail in silence. Sentinels may disagree, so the highest configuration epoch wins, as it does among them. While
 * none answers, the last primary stays. All of it runs on the timer thread.
 */
final class Sentinels {
    private static final Logger LOG = LoggerFactory.getLogger(Sentinels.class);
    private static final long SHORTEST_PERIOD_NANOS = Duration.ofMillis(2).toNanos();
    private static final long LONGEST_PERIOD_NANOS = Duration.ofMillis(200).toNanos();
    private static final int POLLS_PER_STALENESS = 6;

    private record Verdict(HostAndPort primary, long epoch) {}

    private final Router router;
    private final Directory directory;
    private final String name;
    private final Duration period;
    private final List<Witness> witnesses;

    private @Nullable Verdict followed;
    private long askedAt = System.nanoTime();
    private volatile long heardUntil = askedAt;

    Sentinels(Router router, Directory directory, ConnectionSettings settings, String name) {
        this.router = router;
        this.directory = directory;
        this.name = name;
        long share = settings.maxStaleness().isZero()
                ? LONGEST_PERIOD_NANOS
                : settings.maxStaleness().toNanos() / POLLS_PER_STALENESS;
        period = Duration.ofNanos(Math.clamp(share, SHORTEST_PERIOD_NANOS, LONGEST_PERIOD_NANOS));
        Login login = new Login.Fixed(
                settings.sentinelCredentials(), "Set them as redjay.sentinel.username and redjay.sentinel.password.");
        witnesses = settings.address().seeds().stream()
                .distinct()
                .map((Endpoint at) -> new Witness(Node.sentinel(new HostAndPort(at.host(), at.port()), router, login)))
                .toList();
    }

    Duration period() {
        return period;
    }

    /**
     * Each Sentinel has had a whole period to answer a question from this time. A lease never counts from a later one,
     * or after a pause of this JVM the old primary could renew it before the Sentinels have been heard.
     */
    long heardUntil() {
        return heardUntil;
    }

    void poll() {
        decide(true);
        heardUntil = askedAt;
        askedAt = System.nanoTime();
        witnesses.forEach(Witness::ask);
    }

    void check(long now) {
        witnesses.forEach(witness -> witness.node.check(now));
    }

    void close(CacheException cause) {
        witnesses.forEach(witness -> witness.node.close(cause));
    }

    /** @param waited whether the slower Sentinels have had their time */
    private void decide(boolean waited) {
        boolean allHeard = witnesses.stream().allMatch(witness -> witness.verdict != null || witness.failure != null);
        List<Verdict> verdicts = witnesses.stream()
                .map(witness -> witness.verdict)
                .filter(Objects::nonNull)
                .toList();
        Verdict current = followed;
        Optional<Verdict> best = verdicts.stream()
                .max(Comparator.comparingLong(Verdict::epoch)
                        .thenComparing(verdict -> !directory.isDown(verdict.primary()))
                        .thenComparing(
                                verdict -> current != null && verdict.primary().equals(current.primary())));
        if (best.isEmpty()) {
            if (current == null) {
                explain(allHeard);
            }
        } else if (current == null ? allHeard || waited : prevails(best.get(), current, verdicts.size())) {
            followed = best.get();
            if (current == null || !current.primary().equals(best.get().primary())) {
                if (current != null) {
                    LOG.info(
                            "The Sentinels have moved the primary {} from {} to {}",
                            name,
                            current.primary(),
                            best.get().primary());
                }
                directory.follow(best.get().primary());
            }
        }
    }

    /** An older epoch is that of a Sentinel which was cut off, or else of Sentinels that were all set up anew. */
    private boolean prevails(Verdict best, Verdict current, int answers) {
        return best.epoch() > current.epoch() || answers == witnesses.size() || directory.isDown(current.primary());
    }

    private void explain(boolean allHeard) {
        List<CacheException> failures = witnesses.stream()
                .map(witness -> witness.failure)
                .filter(Objects::nonNull)
                .toList();
        Optional<CacheException> refusal = failures.stream()
                .filter(failure -> !(failure instanceof UnavailableException))
                .findFirst();
        if (allHeard) {
            directory.notFound(refusal.orElse(failures.get(0)));
        } else {
            refusal.ifPresent(directory::refused);
        }
    }

    /** One Sentinel, and the last that it said. */
    private final class Witness {
        private final Node node;
        private boolean asking;
        private boolean warned;
        private @Nullable Verdict verdict;
        private @Nullable CacheException failure;

        Witness(Node node) {
            this.node = node;
        }

        void ask() {
            if (!asking) {
                asking = true;
                router.submit(new Question(this));
            }
        }

        void heard(Question question) {
            asking = false;
            try {
                verdict = question.verdict();
                failure = null;
                warned = false;
            } catch (CacheException e) {
                verdict = null;
                failure = e;
                // A Sentinel that is down has its own lines in the log.
                if (!warned && !node.isDown() && !(e instanceof UnavailableException)) {
                    warned = true;
                    LOG.error("A Sentinel is left out. {}", e.getMessage());
                }
            }
            decide(false);
        }
    }

    /** During a failover, the Sentinel that leads it shows the new epoch beside the old address, hence two commands. */
    private final class Question extends Request {
        private final Witness witness;
        private volatile @Nullable Object address;

        Question(Witness witness) {
            super(witness.node, Lane.PLAIN, Command.of("SENTINEL", "MASTER", name));
            this.witness = witness;
            carry(Command.of("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name));
        }

        @Override
        protected void onReply(int index, @Nullable Object reply, Connection connection) {
            address = reply;
        }

        @Override
        protected void onDone() {
            router.threads().after(Duration.ZERO, () -> witness.heard(this));
        }

        Verdict verdict() {
            Object outcome = succeeded() ? address : outcome();
            if (outcome instanceof ErrorReply error) {
                throw new CacheException("The Sentinel at " + witness.node + " did not name the primary " + name + " ("
                        + error.message() + "). "
                        + (error.code().equals("NOPERM")
                                ? "Its user needs +sentinel|master and +sentinel|get-master-addr-by-name."
                                : "Check the name after # in redjay.uri."));
            }
            long epoch = Long.parseLong(ServerInfo.fields(reply()).getOrDefault("config-epoch", "0"));
            List<?> hostAndPort = list(address);
            return new Verdict(
                    new HostAndPort(text(hostAndPort.get(0)), Integer.parseInt(text(hostAndPort.get(1)))), epoch);
        }
    }
}
