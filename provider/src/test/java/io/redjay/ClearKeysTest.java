package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@link RedjayCache#clear(Set)}. */
class ClearKeysTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisCluster redis = Servers.cluster();
    private final SystemOfRecord database = new SystemOfRecord();

    @Test
    void onlyTheNamedEntriesGoAndNoWriterOrListenerHearsOfIt() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), database.writeThrough());
        cache.putAll(Map.of("a", "1", "b", "2", "c", "3"));
        assertThat(cache.get("a")).isEqualTo("1");
        Recorder events = Recorder.listenTo(cache, true);

        cache.clear(Set.of("a", "b", "absent"));

        assertThat(cache.get("a")).isNull();
        assertThat(iterate(cache)).containsOnlyKeys("c");
        assertThat(database.rows).containsOnlyKeys("a", "b", "c");
        assertThat(events.heard).isEmpty();
    }

    @Test
    void aLoadThatIsUnderWayInAnotherManagerStoresNothing() throws Exception {
        Gate loading = new Gate();
        Future<String> load = database.startSlowLoad(apps, apps.cache(redis.uri(), database.readThrough()), loading);
        RedjayCache<String, String> cache = apps.cache(redis.uri());

        cache.clear(Set.of("k"));
        loading.open();

        assertThat(load.get()).isEqualTo("row");
        assertThat(iterate(cache)).isEmpty();
    }

    @Test
    void itThrowsInAnOutage() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        RedjayCache<String, String> cache = apps.cache(network.uri(), "timeout=500ms");
        cache.put("k", "old");
        network.silence();

        assertThatThrownBy(() -> cache.clear(Set.of("k"))).isInstanceOf(CacheException.class);
    }
}
