package io.redjay.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Connected;
import io.redjay.testkit.RedisSentinel;
import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SentinelLeaseTest {
    /** A timer that stands still is what a JVM that wakes from a pause has had. */
    @Test
    void aHeartbeatProvesNoLaterTimeThanThatOfTheLastQuestionToTheSentinels() {
        try (RedisSentinel redis = RedisSentinel.start(0, 1);
                Connected client = Connected.to(redis.uri())) {
            Router router = client.router();
            Connection connection = router.primaries().get(0).connection(Lane.TRACKED);
            CompletableFuture<Long> stoppedAt = new CompletableFuture<>();
            CompletableFuture<Long> provenUntil = new CompletableFuture<>();
            router.threads().after(Duration.ZERO, () -> {
                stoppedAt.complete(System.nanoTime());
                provenUntil.join();
            });
            long pauseBegan = stoppedAt.join();

            router.execute(new Heartbeat(connection, null) {
                @Override
                protected void proven(long time, BitSet slots) {
                    provenUntil.complete(time);
                }

                @Override
                protected void refused(ErrorReply error) {
                    provenUntil.completeExceptionally(new AssertionError(error.message()));
                }
            });

            assertThat(provenUntil.join() - pauseBegan).isNegative();
        }
    }
}
