package io.redjay.internal.near;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayCache;
import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FencesTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void manyCallersSendFewHeartbeats() throws InterruptedException {
        RedisServer redis = apps.own(RedisServer.start());
        FaultProxy network = apps.own(FaultProxy.to(redis));
        RedjayCache<String, String> cache = apps.cache(network.uri(), "max-staleness=1h", "timeout=30s");
        assertThat(cache.get("k")).isNull();

        network.holdReplies();
        apps.cache(redis.uri()).put("k", "new");
        AtomicInteger caughtUp = new AtomicInteger();
        List<Thread> callers = waiting(100, () -> {
            cache.fence();
            caughtUp.addAndGet("new".equals(cache.get("k")) ? 1 : 0);
        });
        network.resume();
        for (Thread caller : callers) {
            caller.join();
        }

        assertThat(caughtUp).hasValue(100);
        assertThat(Servers.calls(redis, "hello")).isLessThan(50);
    }

    @Test
    void aCallerIsNotLetGoByRoundsThatBeganBeforeItsCall() {
        Semaphore answers = new Semaphore(0, true);
        AtomicInteger rounds = new AtomicInteger();
        Fences fences = new Fences(() -> {
            rounds.incrementAndGet();
            answers.acquireUninterruptibly();
        });
        List<Thread> early = waiting(4, fences::pass);
        await().until(() -> answers.getQueueLength() == 4);
        List<Thread> late = waiting(10, fences::pass);

        answers.release(4);
        await().until(() -> early.stream().noneMatch(Thread::isAlive) && rounds.get() > 4);
        assertThat(late).allMatch(Thread::isAlive);

        answers.release();
        await().until(() -> late.stream().noneMatch(Thread::isAlive));
        assertThat(rounds).hasValue(5);
    }

    private static List<Thread> waiting(int count, Runnable call) {
        List<Thread> threads =
                Stream.generate(() -> new Thread(call)).limit(count).toList();
        threads.forEach(Thread::start);
        await().until(() -> threads.stream().noneMatch(thread -> thread.getState() == Thread.State.RUNNABLE));
        return threads;
    }
}
