package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.hibernate.Model.Account;
import io.redjay.hibernate.Scoreboard.Count;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Two real JVMs on one PostgreSQL. {@code -Dstress.rounds=N} repeats the faults. */
class StressTest {
    private static final int ROUNDS = Integer.getInteger("stress.rounds", 1);

    @RegisterExtension
    final Fleet fleet = new Fleet();

    @TempDir
    Path folder;

    private final RedisCluster redis = fleet.own(RedisCluster.start(3, 1, "--cluster-node-timeout", "600"));
    private final String database = Backends.POSTGRES.jdbcUrl("bank");
    private Scoreboard board;
    private int started;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void noReadIsStaleOrUncommittedAndTheCacheEndsEqualToTheDatabase() throws Exception {
        board = new Scoreboard(folder.resolve("board"));
        App auditor = openBank();
        Process steady = startTeller("READ_COMMITTED");
        Process doomed = startTeller("REPEATABLE_READ");

        for (int round = 0; round < ROUNDS; round++) {
            awaitWorkOfEveryKind();
            doomed.destroyForcibly().waitFor();
            doomed = startTeller("REPEATABLE_READ");

            RedisServer primary =
                    redis.primaryOf(Backends.keys(redis, "*/tables:*").get(0));
            primary.kill();
            redis.awaitHealthy();
            awaitWorkOfEveryKind();
            primary.restart();
            redis.awaitHealthy();
        }
        awaitWorkOfEveryKind();
        board.add(Count.STOP);

        assertThat(List.of(steady.waitFor(), doomed.waitFor())).as(this::logs).containsOnly(0);
        assertThat(board.get(Count.WRONG_READS)).as(this::logs).isZero();
        App uncached = fleet.own(Teller.start(redis.uri(), database, App.NO_CACHE));
        List<String> inDatabase = uncached.read(StressTest::everything);
        assertThat(uncached.statementsOf(() -> uncached.read(StressTest::everything)))
                .isGreaterThan(Scoreboard.ACCOUNTS);
        Fleet.assertAllRead(inDatabase, StressTest::everything, auditor);
        System.out.println(board);
    }

    private App openBank() {
        Backends.sql("create database bank");
        App auditor = fleet.own(Teller.start(redis.uri(), database, "hibernate.hbm2ddl.auto=create-only"));
        auditor.write(session -> {
            for (int id = 0; id < Scoreboard.ACCOUNTS; id++) {
                Account account = new Account();
                account.id = id;
                account.branch = id % Teller.BRANCHES;
                session.persist(account);
            }
        });
        return auditor;
    }

    private Process startTeller(String isolation) throws IOException {
        started++;
        Process teller = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.jboss.logging.provider=slf4j",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Teller.class.getName(),
                        redis.uri().toString(),
                        database,
                        folder.resolve("board").toString(),
                        isolation,
                        Integer.toString(started))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(started + ".log").toFile())
                .start();
        fleet.<AutoCloseable>own(teller::destroyForcibly);
        return teller;
    }

    private void awaitWorkOfEveryKind() {
        awaitCount(Count.STARTED, started);
        Map<Count, Long> goals = new HashMap<>();
        Map.of(Count.READS_WITHOUT_SQL, 2000, Count.UPDATES, 200, Count.BULK_UPDATES, 15, Count.ROLLBACKS, 40)
                .forEach((count, more) -> goals.put(count, board.get(count) + more));
        goals.forEach(this::awaitCount);
    }

    private void awaitCount(Count count, long goal) {
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(board.get(count)).as(this::logs).isGreaterThanOrEqualTo(goal));
    }

    private static List<String> everything(Session session) {
        List<String> rows = new ArrayList<>();
        for (long id = 0; id < Scoreboard.ACCOUNTS; id++) {
            Account account = session.find(Account.class, id);
            rows.add(id + ": " + account.version + " " + account.revision + " " + Teller.mark(account));
        }
        for (int branch = 0; branch < Teller.BRANCHES; branch++) {
            session.clear();
            Teller.branch(session, branch).forEach(account -> rows.add(account.id + ": " + account.revision));
        }
        return rows;
    }

    private String logs() {
        StringBuilder text = new StringBuilder(board.toString());
        for (int teller = 1; teller <= started; teller++) {
            try (Stream<String> lines = Files.lines(folder.resolve(teller + ".log"))) {
                text.append("\nTeller ")
                        .append(teller)
                        .append(":\n")
                        .append(lines.limit(30).collect(Collectors.joining("\n")));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return text.toString();
    }
}
