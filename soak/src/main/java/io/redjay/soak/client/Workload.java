package io.redjay.soak.client;

import static io.redjay.soak.history.Call.CONTAINS_KEY;
import static io.redjay.soak.history.Call.GET;
import static io.redjay.soak.history.Call.GET_ALL;
import static io.redjay.soak.history.Call.GET_AND_PUT;
import static io.redjay.soak.history.Call.GET_AND_REMOVE;
import static io.redjay.soak.history.Call.GET_AND_REPLACE;
import static io.redjay.soak.history.Call.INVOKE;
import static io.redjay.soak.history.Call.PEEK;
import static io.redjay.soak.history.Call.PUT;
import static io.redjay.soak.history.Call.PUT_ALL;
import static io.redjay.soak.history.Call.PUT_IF_ABSENT;
import static io.redjay.soak.history.Call.REMOVE;
import static io.redjay.soak.history.Call.REMOVE_ALL;
import static io.redjay.soak.history.Call.REMOVE_IF_EQUAL;
import static io.redjay.soak.history.Call.REPLACE;
import static io.redjay.soak.history.Call.REPLACE_IF_EQUAL;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Key;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One thread's seeded choice of calls. */
final class Workload {
    /** All threads of all JVMs wake on the same beat, so that a light load is still full of races. */
    private static final long BEAT_MICROS = 40_000;

    private static final long SPREAD_MICROS = 3_000;

    /** An area or a call that is named twice is chosen twice as often. */
    private static final List<Area> AREAS = List.of(
            Area.MIXED,
            Area.MIXED,
            Area.COUNTERS,
            Area.COUNTERS,
            Area.WATCHED,
            Area.SLOW,
            Area.SLOW,
            Area.LARGE,
            Area.EXPIRING,
            Area.LOADING,
            Area.LISTENED,
            Area.DEGRADING);

    private static final List<Call> EVERY_CALL = List.of(
            GET,
            GET,
            GET_ALL,
            CONTAINS_KEY,
            PEEK,
            PUT,
            PUT,
            PUT_ALL,
            REMOVE,
            REMOVE_ALL,
            GET_AND_PUT,
            GET_AND_REMOVE,
            GET_AND_REPLACE,
            PUT_IF_ABSENT,
            PUT_IF_ABSENT,
            REPLACE,
            REPLACE_IF_EQUAL,
            REMOVE_IF_EQUAL,
            INVOKE);

    private static final int KEYS_IN_BULK = 3;
    private static final int BEATS_PER_FENCE = 12;

    private final Calls calls;
    private final Journal journal;
    private final Random random;

    Workload(Calls calls, Journal journal, long seed) {
        this.calls = calls;
        this.journal = journal;
        this.random = new Random(seed);
    }

    void change() {
        awaitBeat();
        if (random.nextInt(BEATS_PER_FENCE) == 0) {
            // One JVM never fences, so that nothing but the lease bounds what it reads.
            if (journal.jvm != 0) {
                calls.fence();
            }
            Key.in(Area.SLOW).forEach(key -> calls.make(GET, key));
            // Often enough to come between the end of an outage and the next write.
            calls.makeInBulk(GET_ALL, Key.in(Area.DEGRADING));
            calls.make(GET, pick(Key.ALL));
            return;
        }
        Area area = pick(AREAS);
        Call call = pick(callsIn(area));
        List<Key> keys = new ArrayList<>(Key.in(area));
        Collections.shuffle(keys, random);
        if (call.isBulk()) {
            calls.makeInBulk(call, keys.subList(0, KEYS_IN_BULK));
        } else {
            calls.make(call, keys.get(0));
        }
        if (random.nextBoolean()) {
            calls.make(GET, keys.get(0));
        }
    }

    /** Keeps every watched key nearby, so that this thread needs no server until a lease runs out. */
    void watch() {
        LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(random.nextLong(BEAT_MICROS * 2)));
        Key.in(Area.WATCHED).forEach(key -> calls.make(GET, key));
    }

    private static List<Call> callsIn(Area area) {
        return switch (area) {
            case MIXED, LISTENED -> EVERY_CALL;
            case COUNTERS -> List.of(INVOKE, INVOKE, REPLACE_IF_EQUAL, GET_AND_PUT, GET);
            case WATCHED -> List.of(PUT, PUT_ALL);
            case SLOW -> List.of(GET, GET_ALL, PUT, PUT);
            case LARGE -> List.of(GET, GET, GET_ALL, PUT, PUT, INVOKE);
            case EXPIRING -> List.of(GET, GET, GET_ALL, GET_ALL, CONTAINS_KEY, PUT, PUT_ALL, PUT_IF_ABSENT, INVOKE);
            case DEGRADING -> List.of(GET, PUT, PUT, PUT, PUT_ALL, REMOVE_ALL);
            case LOADING -> List.of(GET, GET, GET_ALL, GET_ALL, CONTAINS_KEY, PUT, REMOVE, REMOVE_ALL);
        };
    }

    private void awaitBeat() {
        long untilBeat = BEAT_MICROS - journal.clock.before() % BEAT_MICROS;
        LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(untilBeat + random.nextLong(SPREAD_MICROS)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
