package io.redjay.soak.client;

import static io.redjay.soak.history.Event.ABSENT;
import static io.redjay.soak.history.Event.NOTHING;
import static io.redjay.soak.history.Event.PRESENT;

import io.redjay.RedjayCache;
import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** Makes calls on the caches, and records what each did to each of its keys. */
final class Calls {
    private final Caches caches;
    private final Values values;
    private final Journal journal;

    Calls(Caches caches, Values values, Journal journal) {
        this.caches = caches;
        this.values = values;
        this.journal = journal;
    }

    /** What a call does to one key: set to its intent beforehand, and corrected once it has returned. */
    private static final class Effect {
        final @Nullable Key key;
        long saw;
        long wrote;
        boolean refused;

        Effect(@Nullable Key key, long saw, long wrote) {
            this.key = key;
            this.saw = saw;
            this.wrote = wrote;
        }

        void refuseUnless(boolean applied, long sawOtherwise) {
            refused = !applied;
            saw = applied ? saw : sawOtherwise;
        }
    }

    void fence() {
        RedjayCache<?, ?> cache = caches.of(Area.MIXED).unwrap(RedjayCache.class);
        record(Call.FENCE, List.of(new Effect(null, NOTHING, NOTHING)), cache::fence);
    }

    /** Returns what the call saw. */
    long make(Call call, Key key) {
        Cache<String, String> cache = caches.of(key.area());
        String name = key.name();
        // To have a chance, a comparison needs a value that the entry has had.
        long expected = call.compares() ? make(Call.GET, key) : NOTHING;
        if (call.compares() && expected <= 0) {
            return expected;
        }
        if (call == Call.INVOKE) {
            return invoke(key);
        }
        Effect effect = intent(call, key, expected);
        String text = effect.wrote > 0 ? Values.text(key, effect.wrote) : "";
        record(call, List.of(effect), () -> {
            switch (call) {
                case GET -> effect.saw = Values.numberOf(key, cache.get(name));
                case CONTAINS_KEY -> effect.saw = cache.containsKey(name) ? PRESENT : ABSENT;
                case PEEK -> effect.saw = Values.numberOf(key, cache.invoke(name, (entry, none) -> entry.getValue()));
                case PUT -> cache.put(name, text);
                case REMOVE -> effect.saw = cache.remove(name) ? PRESENT : ABSENT;
                case GET_AND_PUT -> effect.saw = Values.numberOf(key, cache.getAndPut(name, text));
                case GET_AND_REMOVE -> effect.saw = Values.numberOf(key, cache.getAndRemove(name));
                case GET_AND_REPLACE -> {
                    effect.saw = Values.numberOf(key, cache.getAndReplace(name, text));
                    effect.refused = effect.saw == ABSENT;
                }
                case PUT_IF_ABSENT -> effect.refuseUnless(cache.putIfAbsent(name, text), PRESENT);
                case REPLACE -> effect.refuseUnless(cache.replace(name, text), ABSENT);
                case REPLACE_IF_EQUAL -> effect.refused = !cache.replace(name, Values.text(key, expected), text);
                case REMOVE_IF_EQUAL -> effect.refused = !cache.remove(name, Values.text(key, expected));
                default -> throw new IllegalArgumentException(call + " is not a call on one key");
            }
        });
        return effect.saw;
    }

    void makeInBulk(Call call, List<Key> keys) {
        Cache<String, String> cache = caches.of(keys.get(0).area());
        Set<String> names = keys.stream().map(Key::name).collect(Collectors.toSet());
        List<Effect> effects =
                keys.stream().map(key -> intent(call, key, NOTHING)).toList();
        Map<String, String> texts = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            texts.put(keys.get(i).name(), Values.text(keys.get(i), effects.get(i).wrote));
        }
        record(call, effects, () -> {
            switch (call) {
                case PUT_ALL -> cache.putAll(texts);
                case REMOVE_ALL -> cache.removeAll(names);
                case GET_ALL -> {
                    Map<String, String> found = cache.getAll(names);
                    for (int i = 0; i < keys.size(); i++) {
                        effects.get(i).saw = Values.numberOf(
                                keys.get(i), found.get(keys.get(i).name()));
                    }
                }
                default -> throw new IllegalArgumentException(call + " is not a bulk call");
            }
        });
    }

    /** Each run writes a value of its own, so one that was stored and then run again gives itself away. */
    private long invoke(Key key) {
        List<Effect> runs = new ArrayList<>(List.of(new Effect(key, NOTHING, NOTHING)));
        record(
                Call.INVOKE,
                runs,
                () -> caches.of(key.area()).invoke(key.name(), (entry, none) -> {
                    runs.removeIf(run -> run.wrote == NOTHING);
                    runs.forEach(run -> run.refuseUnless(false, NOTHING));
                    Effect run = new Effect(key, Values.numberOf(key, entry.getValue()), values.next());
                    runs.add(run);
                    entry.setValue(Values.text(key, run.wrote));
                    return run.wrote;
                }));
        return runs.getLast().saw;
    }

    private Effect intent(Call call, Key key, long expected) {
        return switch (call) {
            case PUT, PUT_ALL, GET_AND_PUT -> new Effect(key, NOTHING, values.next());
            case REMOVE, REMOVE_ALL, GET_AND_REMOVE -> new Effect(key, NOTHING, ABSENT);
            case PUT_IF_ABSENT -> new Effect(key, ABSENT, values.next());
            case REPLACE, GET_AND_REPLACE -> new Effect(key, PRESENT, values.next());
            case REPLACE_IF_EQUAL -> new Effect(key, expected, values.next());
            case REMOVE_IF_EQUAL -> new Effect(key, expected, ABSENT);
            default -> new Effect(key, NOTHING, NOTHING);
        };
    }

    private void record(Call call, List<Effect> effects, Runnable action) {
        Outcome outcome = Outcome.DONE;
        RuntimeException thrown = null;
        long start = journal.clock.before();
        try {
            action.run();
        } catch (RuntimeException e) {
            outcome = e instanceof CacheException ? Outcome.UNKNOWN : Outcome.CRASHED;
            thrown = e;
        }
        long end = journal.clock.after();
        if (thrown != null && outcome == Outcome.CRASHED) {
            thrown.printStackTrace();
        }
        for (Loader.Load load : Loader.takeLoads()) {
            journal.add(Call.LOAD, load.key(), start, load.calledAt(), Outcome.UNKNOWN, ABSENT, load.value(), "");
            // A read that returns its own load found nothing in the cache.
            effects.stream().filter(effect -> effect.saw == load.value()).forEach(effect -> effect.saw = ABSENT);
        }
        String note = thrown == null ? "" : thrown.toString().replace('\n', ' ');
        for (Effect effect : effects) {
            Outcome own = effect.refused ? Outcome.REFUSED : outcome;
            journal.add(call, effect.key, start, end, own, effect.saw, effect.wrote, note);
        }
    }
}
