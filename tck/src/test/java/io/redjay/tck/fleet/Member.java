package io.redjay.tck.fleet;

import io.redjay.RedjayCacheManager;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import javax.cache.Cache;
import javax.cache.Caching;

/** The application in a child JVM: it reads {@link Task tasks} from its input, and writes a reply to each. */
final class Member {
    record Reply(Object result, Throwable failure) implements Serializable {}

    final String name;
    final RedjayCacheManager manager;
    private final Map<Class<?>, Object> kept = new HashMap<>();

    private Member(String name, URI uri) {
        this.name = name;
        this.manager = Caching.getCachingProvider().getCacheManager(uri, null).unwrap(RedjayCacheManager.class);
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        // A task that hangs would never notice the end of its input.
        var _ = ProcessHandle.current()
                .parent()
                .orElseThrow()
                .onExit()
                .thenRun(() -> Runtime.getRuntime().halt(1));
        var replies = System.out;
        System.setOut(System.err);
        Member member = new Member(arguments[0], URI.create(arguments[1]));
        while (true) {
            Reply reply = member.answer((Task<?>) new ObjectInputStream(System.in).readObject());
            ObjectOutputStream out = new ObjectOutputStream(replies);
            out.writeObject(reply);
            out.flush();
        }
    }

    <V> Cache<Integer, V> cache(String cacheName) {
        return manager.getCache(cacheName);
    }

    /** Keeps an object for later tasks, in place of the last one of its class. */
    <T> T keep(T object) {
        kept.put(object.getClass(), object);
        return object;
    }

    <T> T kept(Class<T> type) {
        return type.cast(kept.get(type));
    }

    private Reply answer(Task<?> task) {
        try {
            return new Reply(task.run(this), null);
        } catch (Exception | AssertionError e) {
            return new Reply(null, e);
        }
    }
}
