package io.redjay.tck.fleet;

import java.io.Closeable;
import java.net.URI;
import java.util.Collection;
import javax.cache.Cache;
import javax.cache.integration.CacheWriter;
import redis.clients.jedis.RedisClient;

/** Writes to a store of record that all JVMs share: a server of its own, with a list of changes for each key. */
final class RecordWriter implements CacheWriter<Integer, Object>, Closeable {
    static final String DELETED = "deleted";

    private final RedisClient store;

    RecordWriter(URI store) {
        this.store = RedisClient.create(store);
    }

    @Override
    public void write(Cache.Entry<? extends Integer, ?> entry) {
        store.rpush(entry.getKey().toString(), entry.getValue().toString());
    }

    @Override
    public void writeAll(Collection<Cache.Entry<? extends Integer, ?>> entries) {
        entries.forEach(this::write);
        entries.clear();
    }

    @Override
    public void delete(Object key) {
        store.rpush(key.toString(), DELETED);
    }

    @Override
    public void deleteAll(Collection<?> keys) {
        keys.forEach(this::delete);
        keys.clear();
    }

    @Override
    public void close() {
        store.close();
    }
}
