package io.redjay.internal.settings;

import static java.util.function.Predicate.not;

import com.typesafe.config.ConfigObject;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sorts the entries of each source into the manager's scope, the cache defaults and the named caches. */
final class Scopes {
    private static final Set<List<String>> SECTIONS = Set.of(
            Key.split("redjay"),
            Key.split("redjay.sentinel"),
            Key.split("redjay.tls"),
            Key.split("redjay.defaults"),
            Key.split("redjay.defaults.near-cache"),
            Key.split("redjay.caches"));

    private final Scope manager = new Scope();
    private final Scope defaults = new Scope();
    private final Scope fallbacksOfNamedCaches = new Scope();
    private final Map<String, Scope> caches = new TreeMap<>();

    /** Adds a source that is stronger than those added before. */
    void add(List<Entry> source, Problems problems) {
        Set<List<Object>> seen = new HashSet<>();
        // The URI goes first, so that redjay.password beside it wins over a password inside it.
        source.stream()
                .sorted(Comparator.comparing(entry ->
                        entry.key().setting().filter(Setting.URI::equals).isEmpty()))
                .forEach(entry -> problems.check(entry.toString(), () -> add(entry, seen)));
    }

    /** Adds the weakest source, after all others. */
    void addFallbacks(List<Entry> source, Problems problems) {
        // The password and the certificates that go with one server must never be sent to another.
        boolean otherServer = manager.has(Setting.URI);
        Scopes weakest = new Scopes();
        weakest.add(
                source.stream()
                        .filter(entry -> !(otherServer && describesServer(entry)))
                        .toList(),
                problems);
        manager.fillFrom(weakest.manager);
        fallbacksOfNamedCaches.setAll(weakest.defaults);
    }

    private static boolean describesServer(Entry entry) {
        return entry.key()
                .setting()
                .filter(Setting.PER_MANAGER::contains)
                .filter(not(Setting.KEY_PREFIX::equals))
                .isPresent();
    }

    /** Returns a new scope with what a framework gives this cache where no source says otherwise. */
    Scope fallbacksOf(String name) {
        Scope scope = new Scope();
        if (caches.containsKey(name)) {
            scope.setAll(fallbacksOfNamedCaches);
        }
        return scope;
    }

    Scope manager() {
        return manager;
    }

    Set<String> cacheNames() {
        return Collections.unmodifiableSet(caches.keySet());
    }

    /** Returns a new scope with the cache's own values over the defaults. */
    Scope cache(String name) {
        Scope merged = new Scope();
        merged.setAll(defaults);
        merged.setAll(caches.getOrDefault(name, new Scope()));
        return merged;
    }

    private void add(Entry entry, Set<List<Object>> seen) {
        Key key = entry.key();
        if (entry.value() instanceof ConfigObject && key.isUnder(Key.CACHES)) {
            boolean nearCacheBlock = key.child("enabled").endsInCacheSetting();
            named(key.cacheName(nearCacheBlock ? 1 : 0));
        } else if (!(entry.value() instanceof ConfigObject && SECTIONS.contains(key.parts()))) {
            Setting<?> setting = entry.setting();
            Scope scope = scopeOf(key, setting);
            if (!seen.add(List.of(scope, setting))) {
                throw new Refusal("set twice, under two spellings of its name; remove one");
            }
            Object instance = entry.instance();
            if (instance != null && !UserObjects.fits(instance, setting)) {
                throw new Refusal("a CredentialsProvider goes in redjay.credentials-provider,"
                        + " and an SSLContext in redjay.tls.context");
            }
            scope.set(setting, entry.value());
            if (instance != null) {
                scope.setInstance(setting, instance);
            }
            if (setting.equals(Setting.URI)) {
                dropCredentialsThatTheUriReplaces();
            }
        }
    }

    private Scope scopeOf(Key key, Setting<?> setting) {
        if (key.isUnder(Key.CACHES)) {
            return named(key.cacheName(setting.path().size()));
        }
        return key.isUnder(Key.DEFAULTS) ? defaults : manager;
    }

    private Scope named(String name) {
        return caches.computeIfAbsent(name, absent -> new Scope());
    }

    private void dropCredentialsThatTheUriReplaces() {
        ServerAddress address = manager.get(Setting.URI);
        if (address.user() != null) {
            manager.unset(Setting.USERNAME);
        }
        if (address.password() != null) {
            manager.unset(Setting.PASSWORD);
        }
    }
}
