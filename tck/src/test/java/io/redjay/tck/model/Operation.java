package io.redjay.tck.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;
import javax.cache.integration.CompletionListener;

/** Every way to use a cache's entries. */
enum Operation {
    GET,
    GET_ALL,
    CONTAINS_KEY,
    LOAD_ABSENT,
    LOAD_ALL,
    PUT,
    GET_AND_PUT,
    PUT_ALL,
    PUT_IF_ABSENT,
    REMOVE,
    REMOVE_IF_EQUAL,
    GET_AND_REMOVE,
    REPLACE,
    REPLACE_IF_EQUAL,
    GET_AND_REPLACE,
    REMOVE_KEYS,
    REMOVE_ALL,
    CLEAR,
    INVOKE,
    INVOKE_ALL,
    ITERATE;

    /** Returns the result in a form that compares by {@code equals}. */
    Object call(Cache<Integer, String> cache, Step step) {
        int key = step.key();
        String value = step.value();
        Set<Integer> keys = new HashSet<>(step.entries().keySet());
        return switch (this) {
            case GET -> cache.get(key);
            case GET_ALL -> cache.getAll(keys);
            case CONTAINS_KEY -> cache.containsKey(key);
            case LOAD_ABSENT -> load(cache, keys, false);
            case LOAD_ALL -> load(cache, keys, true);
            case PUT -> done(() -> cache.put(key, value));
            case GET_AND_PUT -> cache.getAndPut(key, value);
            case PUT_ALL -> done(() -> cache.putAll(step.entries()));
            case PUT_IF_ABSENT -> cache.putIfAbsent(key, value);
            case REMOVE -> cache.remove(key);
            case REMOVE_IF_EQUAL -> cache.remove(key, step.expected());
            case GET_AND_REMOVE -> cache.getAndRemove(key);
            case REPLACE -> cache.replace(key, value);
            case REPLACE_IF_EQUAL -> cache.replace(key, step.expected(), value);
            case GET_AND_REPLACE -> cache.getAndReplace(key, value);
            case REMOVE_KEYS -> done(() -> cache.removeAll(keys));
            case REMOVE_ALL -> done(cache::removeAll);
            case CLEAR -> done(cache::clear);
            case INVOKE -> cache.invoke(key, new Script(step.script()), value);
            case INVOKE_ALL -> invokeAll(cache, keys, step);
            case ITERATE -> iterate(cache, keys);
        };
    }

    private static Object done(Runnable call) {
        call.run();
        return "done";
    }

    private static Object load(Cache<Integer, String> cache, Set<Integer> keys, boolean replace) {
        CompletableFuture<Object> result = new CompletableFuture<>();
        cache.loadAll(keys, replace, new CompletionListener() {
            @Override
            public void onCompletion() {
                result.complete("done");
            }

            @Override
            public void onException(Exception e) {
                result.complete(Outcome.thrown(e));
            }
        });
        return result.join();
    }

    private static Object invokeAll(Cache<Integer, String> cache, Set<Integer> keys, Step step) {
        Map<Integer, Object> results = new TreeMap<>();
        cache.invokeAll(keys, new Script(step.script()), step.value())
                .forEach((key, result) -> results.put(key, Outcome.attempt(result::get)));
        return results;
    }

    private static Object iterate(Cache<Integer, String> cache, Set<Integer> toRemove) {
        List<String> met = new ArrayList<>();
        for (Iterator<Cache.Entry<Integer, String>> entries = cache.iterator(); entries.hasNext(); ) {
            Cache.Entry<Integer, String> entry = entries.next();
            Object removal = toRemove.contains(entry.getKey()) ? Outcome.attempt(() -> done(entries::remove)) : "kept";
            met.add(entry.getKey() + "=" + entry.getValue() + " " + removal);
        }
        return met.stream().sorted().toList();
    }
}
