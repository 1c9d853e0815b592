package io.redjay.tck.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayConfiguration;
import io.redjay.tck.Threads;
import io.redjay.testkit.RedisCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.cache.Cache;
import javax.cache.integration.CacheLoader;
import org.junit.jupiter.api.Test;

class ColdKeyTest extends TwoJvms {
    private static final int CALLERS_PER_JVM = 32;
    private static final int KEY = 1;

    @Test
    void sixtyFourCallersCauseOneLoad() throws Exception {
        inBoth(member -> member.keep(new Stampede(member, "cold")));

        assertOneLoadServesEveryone("cold");
    }

    @Test
    void oneSurvivorLoadsWhenTheHolderIsKilled(RedisCluster cluster) throws Exception {
        try (Jvm holder = new Jvm("holder", cluster.uri())) {
            holder.run(member -> {
                Stampede stampede = new Stampede(member, "orphaned");
                await().forever().until(() -> !stampede.loaded.isEmpty());
            });
            inBoth(member -> member.keep(new Stampede(member, "orphaned")));
            assertThat(loads()).isEmpty();

            holder.kill();
        }

        assertOneLoadServesEveryone("orphaned");
    }

    private void assertOneLoadServesEveryone(String cache) throws Exception {
        await().forever().until(() -> !loads().isEmpty());

        List<String> results = gather(member -> member.kept(Stampede.class).finish());

        List<String> loads = loads();
        assertThat(loads).hasSize(1);
        assertThat(results).hasSize(2 * CALLERS_PER_JVM).containsOnly(loads.get(0));
        assertThat(valuesOf(cache, KEY)).containsOnly(loads.get(0));
        assertThat(loads()).as("loads after reading the stored value").hasSize(1);
    }

    private List<String> loads() throws Exception {
        return gather(member -> member.kept(Stampede.class).loaded);
    }

    /** One JVM's callers of the cold key, and a loader that holds them up until it is told to finish. */
    private static final class Stampede implements CacheLoader<Integer, String> {
        final List<String> loaded = new CopyOnWriteArrayList<>();

        private final CompletableFuture<Void> gate = new CompletableFuture<>();
        private final String value;
        private final Threads<String> callers;

        Stampede(Member member, String cacheName) {
            value = "loaded by " + member.name;
            Cache<Integer, String> cache = member.manager.createCache(
                    cacheName,
                    new RedjayConfiguration<Integer, String>()
                            // Longer than the test may take, so that nobody gets on by giving up.
                            .setLoadTimeout(Duration.ofHours(1))
                            .setReadThrough(true)
                            .setCacheLoaderFactory(() -> this));
            callers = new Threads<>(CALLERS_PER_JVM, thread -> cache.get(KEY));
            await().forever().until(callers::allWaitInRedjay);
        }

        List<String> finish() {
            gate.complete(null);
            return callers.results();
        }

        @Override
        public String load(Integer key) {
            loaded.add(value);
            gate.join();
            return value;
        }

        @Override
        public Map<Integer, String> loadAll(Iterable<? extends Integer> keys) {
            throw new UnsupportedOperationException();
        }
    }
}
