package io.redjay.hibernate;

import io.redjay.hibernate.Model.Account;
import io.redjay.hibernate.Scoreboard.Count;
import jakarta.persistence.PersistenceException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.hibernate.Session;

/** One JVM of the stress test. Revisions only grow, and a negative one is never committed. */
final class Teller {
    static final int BRANCHES = 8;
    private static final int THREADS = 3;

    private final App app;
    private final Scoreboard board;

    private Teller(App app, Scoreboard board) {
        this.app = app;
        this.board = board;
    }

    static App start(URI redis, String jdbcUrl, String... more) {
        return App.with(redis, more)
                .set("redjay.timeout", "500ms")
                .set("redjay.defaults.lock-timeout", "2s")
                .entities(List.of(Account.class))
                .start(jdbcUrl);
    }

    /** Takes the Redis URI, the JDBC URL, the scoreboard's file, an isolation level and a seed. */
    public static void main(String[] arguments) throws Exception {
        var _ = ProcessHandle.current()
                .parent()
                .orElseThrow()
                .onExit()
                .thenRun(() -> Runtime.getRuntime().halt(1));
        Scoreboard board = new Scoreboard(Path.of(arguments[2]));
        try (App app =
                start(URI.create(arguments[0]), arguments[1], "hibernate.connection.isolation=" + arguments[3])) {
            SplittableRandom seeds = new SplittableRandom(Long.parseLong(arguments[4]));
            Teller teller = new Teller(app, board);
            ExecutorService threads = Executors.newFixedThreadPool(THREADS);
            List<Callable<Object>> loops = Stream.generate(seeds::split)
                    .limit(THREADS)
                    .map(random -> Executors.callable(() -> teller.work(random)))
                    .toList();
            board.add(Count.STARTED);
            List<Future<Object>> ended = threads.invokeAll(loops);
            threads.shutdown();
            for (Future<Object> loop : ended) {
                loop.get();
            }
        }
    }

    private void work(SplittableRandom random) {
        while (board.get(Count.STOP) == 0) {
            int dice = random.nextInt(1000);
            int id = random.nextInt(Scoreboard.ACCOUNTS);
            if (dice >= 60) {
                read(id, dice % 4);
                continue;
            }
            try {
                if (dice < 4) {
                    bulkUpdate(id % BRANCHES);
                } else if (dice < 15) {
                    rollBack(id, dice % 2 == 0);
                } else {
                    update(id, dice % 3 == 0);
                }
            } catch (PersistenceException conflictOrOutage) {
                board.add(Count.FAILED_COMMITS);
            }
        }
    }

    private void read(int id, int how) {
        long[] finished = board.finished();
        app.write(session -> {
            boolean[] ranSql = {false};
            session.addEventListeners(new org.hibernate.SessionEventListener() {
                @Override
                public void jdbcExecuteStatementStart() {
                    ranSql[0] = true;
                }
            });
            switch (how) {
                case 0 -> branch(session, id % BRANCHES).forEach(account -> check("query", account, finished));
                case 1 ->
                    check(
                            "marks",
                            id,
                            mark(session.find(Account.class, (long) id)),
                            finished[Scoreboard.ACCOUNTS + id]);
                default -> {
                    for (int next = id; next < Math.min(id + 3, Scoreboard.ACCOUNTS); next++) {
                        check("find", session.find(Account.class, (long) next), finished);
                    }
                }
            }
            board.add(Count.READS);
            if (!ranSql[0]) {
                board.add(Count.READS_WITHOUT_SQL);
            }
        });
    }

    static List<Account> branch(Session session, int branch) {
        return session.createSelectionQuery("from Account where branch = :branch order by id", Account.class)
                .setParameter("branch", branch)
                .setCacheable(true)
                .getResultList();
    }

    static long mark(Account account) {
        return account.marks.stream().findAny().orElse(0L);
    }

    private void check(String how, Account account, long[] finished) {
        check(how, account.id, account.revision, finished[(int) account.id]);
    }

    private void check(String how, long id, long seen, long finished) {
        if (seen < finished) {
            board.add(Count.WRONG_READS);
            System.err.printf("%s of account %d gave %d after the commit of %d%n", how, id, seen, finished);
        }
    }

    private void update(int id, boolean withMark) {
        long revision = app.read(session -> {
            Account account = session.find(Account.class, (long) id);
            account.revision++;
            if (withMark) {
                account.marks = new HashSet<>(Set.of(account.revision));
            }
            return account.revision;
        });
        board.finish(id, revision);
        if (withMark) {
            board.finish(Scoreboard.ACCOUNTS + id, revision);
        }
        board.add(Count.UPDATES);
    }

    private void bulkUpdate(int branch) {
        List<Object[]> rows = app.read(session -> {
            // In one order, or two of these could deadlock for a whole second.
            session.createNativeQuery("select id from Account where branch = ?1 order by id for update", Long.class)
                    .setParameter(1, branch)
                    .getResultList();
            session.createMutationQuery("update versioned Account set revision = revision + 1 where branch = :branch")
                    .setParameter("branch", branch)
                    .executeUpdate();
            return session.createSelectionQuery(
                            "select id, revision from Account where branch = :branch", Object[].class)
                    .setParameter("branch", branch)
                    .getResultList();
        });
        rows.forEach(row -> board.finish(((Long) row[0]).intValue(), (Long) row[1]));
        board.add(Count.BULK_UPDATES);
    }

    private void rollBack(int id, boolean inBulk) {
        try (Session session = app.begin()) {
            try {
                if (inBulk) {
                    session.createMutationQuery("update Account set revision = -1 where id = :id")
                            .setParameter("id", (long) id)
                            .executeUpdate();
                } else {
                    session.find(Account.class, (long) id).revision = -1;
                    session.flush();
                }
                session.clear();
                session.find(Account.class, (long) id);
                branch(session, id % BRANCHES);
            } finally {
                session.getTransaction().rollback();
            }
        }
        board.add(Count.ROLLBACKS);
    }
}
