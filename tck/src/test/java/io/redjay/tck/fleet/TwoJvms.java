package io.redjay.tck.fleet;

import io.redjay.tck.SharedCluster;
import io.redjay.testkit.RedisCluster;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives a test class two child JVMs on one cluster, which are gone when its last test ends. */
@ExtendWith(SharedCluster.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TwoJvms {
    @AutoClose
    Jvm first;

    @AutoClose
    Jvm second;

    @BeforeAll
    void startJvms(RedisCluster cluster) throws IOException {
        first = new Jvm("first", cluster.uri());
        second = new Jvm("second", cluster.uri());
    }

    /** Runs the task in both at once. */
    <T> List<T> askBoth(Task<T> task) throws InterruptedException, ExecutionException {
        Future<T> one = first.start(task);
        Future<T> other = second.start(task);
        return Arrays.asList(one.get(), other.get());
    }

    <T> List<T> gather(Task<List<T>> task) throws InterruptedException, ExecutionException {
        return askBoth(task).stream().flatMap(Collection::stream).toList();
    }

    void inBoth(Task.Action action) throws InterruptedException, ExecutionException {
        askBoth(action);
    }

    /** What each JVM reads, once it has heard of every change so far. */
    List<Object> valuesOf(String cache, int key) throws InterruptedException, ExecutionException {
        return askBoth(member -> {
            member.manager.fence();
            return member.cache(cache).get(key);
        });
    }
}
