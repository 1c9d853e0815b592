package io.redjay.tck.consumers;

import io.redjay.RedjayCacheManager;
import io.redjay.RedjayCachingProvider;
import io.redjay.tck.SharedCluster;
import io.redjay.testkit.RedisCluster;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives each test two managers that share nothing but an empty cluster, as two applications would. */
@ExtendWith(SharedCluster.class)
abstract class TwoManagers {
    @AutoClose
    RedjayCacheManager here;

    @AutoClose
    RedjayCacheManager there;

    @BeforeEach
    void openManagers(RedisCluster cluster) {
        cluster.flushAll();
        here = open(cluster);
        there = open(cluster);
    }

    private static RedjayCacheManager open(RedisCluster cluster) {
        return new RedjayCachingProvider().getCacheManager(cluster.uri(), null).unwrap(RedjayCacheManager.class);
    }
}
