package io.redjay.tck.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.grid.jcache.Bucket4jJCache;
import io.github.bucket4j.grid.jcache.CompatibilityTest;
import io.redjay.tck.Threads;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;

class Bucket4jTest extends TwoManagers {
    private static final int TOKENS = 500;
    private static final BucketConfiguration LIMIT = BucketConfiguration.builder()
            .addLimit(limit -> limit.capacity(TOKENS).refillIntervally(TOKENS, Duration.ofDays(1)))
            .build();

    @Test
    void passesItsCompatibilityTest() throws InterruptedException {
        Cache<String, Integer> cache = here.createCache("bucket4j-compatibility", new MutableConfiguration<>());

        new CompatibilityTest(cache).test();

        // Its four threads each count to a thousand.
        assertThat(cache).extracting(Cache.Entry::getValue).containsExactly(4_000);
    }

    @Test
    void twoApplicationsShareOneLimit() {
        List<Bucket> buckets = List.of(
                buckets(here).getProxy("shared", () -> LIMIT), buckets(there).getProxy("shared", () -> LIMIT));

        List<Long> granted = Threads.race(
                8,
                thread -> IntStream.range(0, TOKENS / 4)
                        .filter(attempt -> buckets.get(thread % 2).tryConsume(1))
                        .count());

        assertThat(granted.stream().mapToLong(Long::longValue).sum()).isEqualTo(TOKENS);
    }

    @Test
    void aBucketThatIsRemovedStartsFullEverywhere() {
        Bucket bucket = buckets(here).getProxy("removed", () -> LIMIT);
        assertThat(bucket.tryConsumeAsMuchAsPossible()).isEqualTo(TOKENS);

        buckets(there).removeProxy("removed");
        here.fence();

        assertThat(bucket.getAvailableTokens()).isEqualTo(TOKENS);
    }

    private static ProxyManager<String> buckets(CacheManager manager) {
        Cache<String, byte[]> cache = manager.createCache(
                "buckets", new MutableConfiguration<String, byte[]>().setTypes(String.class, byte[].class));
        return Bucket4jJCache.entryProcessorBasedBuilder(cache).build();
    }
}
