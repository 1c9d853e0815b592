package io.redjay.internal.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final AtomicInteger refusalsLeft = new AtomicInteger(3);

    @Test
    void aTaskRunsOnceTheSystemHasAThreadAgain() {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        Workers workers = new Workers(this::scarceThread, timer);
        AtomicInteger runs = new AtomicInteger();
        try {
            workers.execute(runs::incrementAndGet);

            await().until(() -> runs.get() == 1);
            assertThat(refusalsLeft).hasValue(-1);
        } finally {
            workers.shutdown();
            timer.shutdown();
        }
    }

    private Thread scarceThread(Runnable task) {
        if (refusalsLeft.getAndDecrement() > 0) {
            throw new OutOfMemoryError("unable to create native thread");
        }
        return new Thread(task);
    }
}
