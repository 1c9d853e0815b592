package io.redjay.soak.client;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Clock;
import io.redjay.soak.history.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import javax.cache.integration.CacheLoader;

/** Gives a new value on each load, and takes long enough for writes and other readers to race with it. */
final class Loader implements CacheLoader<String, String> {
    private static final long LONGEST_LOAD_NANOS = 20_000_000;

    record Load(Key key, long calledAt, long value) {}

    private static final ThreadLocal<List<Load>> UNREPORTED = ThreadLocal.withInitial(ArrayList::new);

    private final Values values;
    private final Clock clock;

    Loader(Values values, Clock clock) {
        this.values = values;
        this.clock = clock;
    }

    /** The loads that this thread has run since it last asked. */
    static List<Load> takeLoads() {
        List<Load> loads = List.copyOf(UNREPORTED.get());
        UNREPORTED.get().clear();
        return loads;
    }

    @Override
    public String load(String name) {
        return loadAll(List.of(name)).values().iterator().next();
    }

    @Override
    public Map<String, String> loadAll(Iterable<? extends String> names) {
        Map<String, String> loaded = new HashMap<>();
        for (String name : names) {
            Load load = new Load(new Key(Area.LOADING, name), clock.after(), values.next());
            UNREPORTED.get().add(load);
            loaded.put(name, Values.text(load.key(), load.value()));
        }
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_LOAD_NANOS));
        return loaded;
    }
}
