package io.redjay.tck.model;

import static io.redjay.tck.model.Operation.GET;
import static io.redjay.tck.model.Operation.GET_ALL;
import static io.redjay.tck.model.Operation.INVOKE;
import static io.redjay.tck.model.Operation.INVOKE_ALL;
import static io.redjay.tck.model.Operation.ITERATE;
import static io.redjay.tck.model.Operation.PUT;
import static io.redjay.tck.model.Operation.PUT_IF_ABSENT;
import static javax.cache.event.EventType.EXPIRED;
import static javax.cache.event.EventType.REMOVED;

import io.redjay.tck.model.Outcome.Thrown;
import io.redjay.tck.model.Script.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.cache.integration.CacheLoaderException;
import javax.cache.processor.EntryProcessorException;

/**
 * Every way in which Redjay may differ from the reference implementation. Each one turns what the reference did into
 * exactly what Redjay must do. Redjay's own outcome is never touched.
 *
 * @param present the keys that had an entry before the step
 */
record Allowances(Setup setup, Step step, Set<Integer> present) {

    /** Whether the step could leave two correct caches with different entries, which would end the comparison. */
    boolean isUndecided() {
        return loadsAfterRemoving() || failsHalfWayThroughGetAll() || removesWhatItHasJustExpired();
    }

    Outcome applyTo(Outcome reference) {
        Outcome outcome = noExpiryOfWhatWasNeverAdded(reference);
        outcome = loadedValueIsReturnedEvenIfNotKept(outcome);
        outcome = putIfAbsentOnAnAbsentKeyIsAMiss(outcome);
        outcome = noExpiryQuestionAboutARefusedPut(outcome);
        outcome = noRemovalOfWhatWasAbsent(outcome);
        outcome = processorAsksTheLoaderOnce(outcome);
        return processorFailuresAreWrappedOnce(outcome);
    }

    /**
     * After {@code MutableEntry.remove}, the reference's {@code getValue} loads the record that is about to be deleted,
     * and forgets the removal. Redjay returns null and removes: only a processor's net effect counts.
     */
    private boolean loadsAfterRemoving() {
        boolean removed = false;
        for (Move move : step.script()) {
            if (move == Move.GET && removed && processes() && setup.readThrough()) {
                return true;
            }
            removed = move == Move.REMOVE || (removed && move != Move.SET);
        }
        return false;
    }

    /** The reference loads key by key, and keeps what came before a failure. Redjay calls {@code loadAll} once. */
    private boolean failsHalfWayThroughGetAll() {
        return step.operation() == GET_ALL
                && setup.readThrough()
                && step.entries().size() > 1
                && absentKeys().contains(step.weather().unloadable());
    }

    /** When {@code next} has expired an entry, its end may be told as the expiry or as the removal that follows. */
    private boolean removesWhatItHasJustExpired() {
        return step.operation() == ITERATE
                && setup.policy() == Setup.Policy.CUSTOM
                && step.weather().access() == Weather.Life.ZERO
                && step.entries().keySet().stream().anyMatch(present::contains);
    }

    /** An entry created with no life "will not be added to the Cache". The reference announces its expiry anyway. */
    private Outcome noExpiryOfWhatWasNeverAdded(Outcome outcome) {
        return outcome.withEvents(outcome.events().stream()
                .filter(event -> !(event.type() == EXPIRED && createsNothing() && !present.contains(event.key())))
                .toList());
    }

    /** The reference drops the loader's value if its life is zero. The standard's {@code get} returns what it loads. */
    private Outcome loadedValueIsReturnedEvenIfNotKept(Outcome outcome) {
        if (!setup.readThrough() || !createsNothing() || outcome.result() instanceof Thrown) {
            return outcome;
        }
        Map<Object, Object> loaded = new HashMap<>();
        absentKeys().stream()
                .filter(key -> key != step.weather().unknown())
                .forEach(key -> loaded.put(key, World.loadedValue(key)));
        if (step.operation() == GET_ALL) {
            loaded.putAll((Map<?, ?>) outcome.result());
            return outcome.withResult(loaded);
        }
        return step.operation() == GET && !loaded.isEmpty() ? outcome.withResult(loaded.get(step.key())) : outcome;
    }

    /**
     * The reference counts a hit whenever it returns false, also when the key was absent and the life zero. The standard
     * counts a hit only where a mapping exists.
     */
    private Outcome putIfAbsentOnAnAbsentKeyIsAMiss(Outcome outcome) {
        boolean falseHit = step.operation() == PUT_IF_ABSENT
                && createsNothing()
                && !present.contains(step.key())
                && outcome.counts().hits() == 1;
        return falseHit ? outcome.withCounts(outcome.counts().plus(-1, 1, 0)) : outcome;
    }

    /** Alone among its writes, the reference's {@code put} asks the policy before the writer has taken the entry. */
    private Outcome noExpiryQuestionAboutARefusedPut(Outcome outcome) {
        List<String> calls = new ArrayList<>(outcome.calls());
        if (step.operation() == PUT && outcome.result() instanceof Thrown) {
            calls.remove("expiry for creation");
        }
        return outcome.withCalls(calls);
    }

    /**
     * The reference announces and counts a processor's removal of an absent entry, though not {@code remove}'s. The
     * standard's table of listeners wants an entry to have been removed. Its table of statistics asks only that
     * {@code remove} was called, but {@code getCacheRemovals} counts "removals from the cache", as Redjay does.
     */
    private Outcome noRemovalOfWhatWasAbsent(Outcome outcome) {
        if (!processes()) {
            return outcome;
        }
        // One script runs on every key, so if it removed an absent entry it removed all that the writer let it.
        long real = keys().stream()
                .filter(key -> present.contains(key)
                        && !(setup.writeThrough() && key == step.weather().unwritable()))
                .count();
        long imagined = Math.max(0, outcome.counts().removals() - real);
        return outcome.withCounts(outcome.counts().plus(0, 0, -imagined))
                .withEvents(outcome.events().stream()
                        .filter(event -> event.type() != REMOVED || present.contains(event.key()))
                        .toList());
    }

    /** While the loader finds nothing, the reference asks it again at each {@code getValue} of one processor. */
    private Outcome processorAsksTheLoaderOnce(Outcome outcome) {
        String fruitless = "load " + step.weather().unknown();
        List<String> calls = new ArrayList<>(outcome.calls());
        while (processes() && calls.indexOf(fruitless) != calls.lastIndexOf(fruitless)) {
            calls.remove(fruitless);
        }
        return outcome.withCalls(calls);
    }

    /**
     * A provider "must wrap any Exception" that a processor throws. The reference's {@code invoke} lets a loader's
     * through bare, and its {@code invokeAll} wraps the others twice.
     */
    private Outcome processorFailuresAreWrappedOnce(Outcome outcome) {
        if (step.operation() == INVOKE
                && outcome.result() instanceof Thrown thrown
                && thrown.chain().get(0) == CacheLoaderException.class) {
            return outcome.withResult(wrappedOnce(thrown));
        }
        if (step.operation() == INVOKE_ALL && outcome.result() instanceof Map<?, ?> results) {
            Map<Object, Object> corrected = new TreeMap<>();
            results.forEach((key, result) ->
                    corrected.put(key, result instanceof Thrown thrown ? wrappedOnce(thrown) : result));
            return outcome.withResult(corrected);
        }
        return outcome;
    }

    private static Thrown wrappedOnce(Thrown thrown) {
        return new Thrown(Stream.<Class<?>>concat(
                        Stream.of(EntryProcessorException.class),
                        thrown.chain().stream().dropWhile(EntryProcessorException.class::equals))
                .toList());
    }

    private boolean processes() {
        return step.operation() == INVOKE || step.operation() == INVOKE_ALL;
    }

    private boolean createsNothing() {
        return switch (setup.policy()) {
            case CREATED_ZERO, TOUCHED_ZERO -> true;
            case CUSTOM -> step.weather().creation() == Weather.Life.ZERO;
            default -> false;
        };
    }

    private Set<Integer> keys() {
        return step.operation() == GET_ALL || step.operation() == INVOKE_ALL
                ? step.entries().keySet()
                : Set.of(step.key());
    }

    private List<Integer> absentKeys() {
        return keys().stream().filter(key -> !present.contains(key)).toList();
    }
}
