package io.redjay.tck.fleet;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;
import static javax.cache.event.EventType.CREATED;
import static javax.cache.event.EventType.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayCache;
import io.redjay.tck.Event;
import io.redjay.tck.EventLog;
import io.redjay.tck.Threads;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.event.EventType;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every value is unique and ends by expiring at the latest, so it must be heard of once as new and once as old. */
class FleetEventsTest extends TwoJvms {
    private static final int KEYS = 8;
    private static final int THREADS = 4;
    private static final int CALLS = 100;
    private static final int WAVES = 2;

    /** What one call did, as its caller knows it. Either part may be null. */
    private record Deed(String stored, String removed) implements Serializable {}

    /** With the short life, expiry races with the writes. */
    @ParameterizedTest(name = "entries live {0} ms")
    @ValueSource(ints = {5, 500})
    void eachEventArrivesOnceAndInOrderInBothJvms(int life) throws Exception {
        String name = "events-" + life;
        inBoth(member -> listen(member, name, life));
        // A writer learns of another JVM's listener as it learns of any change.
        inBoth(member -> member.manager.fence());

        List<Deed> deeds = new ArrayList<>();
        for (int i = 0; i < WAVES; i++) {
            int wave = i;
            deeds.addAll(gather(member ->
                    Threads.race(THREADS, thread -> write(member.cache(name), member.name + "/" + wave + "/" + thread))
                            .stream()
                            .flatMap(Collection::stream)
                            .toList()));
            await().atMost(30, SECONDS)
                    .untilAsserted(
                            () -> assertThat(heard()).allSatisfy(events -> assertTellTheWholeStory(events, deeds)));
        }

        List<List<Event>> heard = heard();
        assertThat(byKey(heard.get(0))).isEqualTo(byKey(heard.get(1)));
        assertThat(heard.get(0)).extracting(Event::type).contains(EventType.values());
        assertThat(askBoth(member ->
                        member.cache(name).unwrap(RedjayCache.class).metrics().eventGaps()))
                .containsOnly(0L);
    }

    private List<List<Event>> heard() throws Exception {
        return askBoth(member -> member.kept(EventLog.class).events());
    }

    private static void assertTellTheWholeStory(List<Event> events, List<Deed> deeds) {
        byKey(events).values().forEach(FleetEventsTest::assertEachFollowsFromTheLast);
        assertThat(events.stream()
                        .filter(event -> !event.endsEntry())
                        .map(Event::value)
                        .sorted()
                        .toList())
                .isEqualTo(deeds.stream()
                        .map(Deed::stored)
                        .filter(Objects::nonNull)
                        .sorted()
                        .toList());
        assertThat(events.stream()
                        .filter(event -> event.type() == REMOVED)
                        .map(Event::oldValue)
                        .sorted()
                        .toList())
                .isEqualTo(deeds.stream()
                        .map(Deed::removed)
                        .filter(Objects::nonNull)
                        .sorted()
                        .toList());
    }

    private static void assertEachFollowsFromTheLast(List<Event> ofOneKey) {
        String current = null;
        for (Event event : ofOneKey) {
            assertThat(event.oldValue()).as("old value of %s", event).isEqualTo(current);
            assertThat(event.type() == CREATED)
                    .as("%s after %s", event, current)
                    .isEqualTo(current == null);
            current = event.endsEntry() ? null : event.value();
        }
        assertThat(current).as("a value that has not been heard to expire").isNull();
    }

    private static Map<Integer, List<Event>> byKey(List<Event> events) {
        return events.stream().collect(groupingBy(Event::key));
    }

    private static void listen(Member member, String name, int life) {
        boolean synchronous = member.name.equals("first");
        member.manager.createCache(
                name,
                new MutableConfiguration<Integer, String>()
                        .setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(new Duration(MILLISECONDS, life)))
                        .addCacheEntryListenerConfiguration(
                                member.keep(new EventLog()).registration(true, synchronous)));
    }

    private static List<Deed> write(Cache<Integer, String> cache, String caller) {
        Random random = new Random(caller.hashCode());
        List<Deed> deeds = new ArrayList<>();
        for (int call = 0; call < CALLS; call++) {
            int key = random.nextInt(KEYS);
            String value = caller + "/" + call;
            deeds.add(
                    switch (random.nextInt(5)) {
                        case 0 -> new Deed(null, cache.getAndRemove(key));
                        case 1 -> new Deed(cache.putIfAbsent(key, value) ? value : null, null);
                        case 2 -> new Deed(cache.replace(key, value) ? value : null, null);
                        case 3 ->
                            cache.invoke(key, (entry, arguments) -> {
                                entry.setValue(value);
                                return new Deed(value, null);
                            });
                        default -> {
                            cache.put(key, value);
                            yield new Deed(value, null);
                        }
                    });
        }
        return deeds;
    }
}
