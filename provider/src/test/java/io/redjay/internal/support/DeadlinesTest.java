package io.redjay.internal.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** The sweep on which asynchronous calls and virtual threads rely for their time-outs. */
class DeadlinesTest {
    @Test
    void aWaitEndsAtItsDeadlineOrWithTheManager() {
        Sleeper soon = new Sleeper(Duration.ofMillis(50));
        Sleeper late = new Sleeper(Duration.ofHours(1));
        Sleeper afterClose = new Sleeper(Duration.ofHours(1));
        Threads threads = new Threads(getClass().getClassLoader());
        try (threads) {
            threads.limit(late);
            threads.limit(soon);

            await().until(soon::isOver);
            assertThat(soon.endedAt - soon.deadline()).isNotNegative();
            assertThat(late.isOver()).isFalse();
        }
        threads.limit(afterClose);

        assertThat(late.isOver()).isTrue();
        assertThat(afterClose.isOver()).isTrue();
    }

    @Test
    void aWaitEndsWhileTheTimerIsStuckInALogAppender() {
        Sleeper sleeper = new Sleeper(Duration.ofMillis(50));
        Semaphore appender = new Semaphore(0);
        try (Threads threads = new Threads(getClass().getClassLoader())) {
            threads.after(Duration.ZERO, appender::acquireUninterruptibly);

            threads.limit(sleeper);

            await().until(sleeper::isOver);
        } finally {
            appender.release();
        }
    }

    private static final class Sleeper implements Wait.Timed {
        private final long deadline;
        private long endedAt;
        private volatile boolean over;

        Sleeper(Duration patience) {
            deadline = System.nanoTime() + patience.toNanos();
        }

        @Override
        public long deadline() {
            return deadline;
        }

        @Override
        public boolean isOver() {
            return over;
        }

        @Override
        public void expire() {
            endedAt = System.nanoTime();
            over = true;
        }
    }
}
