package io.redjay.internal.engine;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import org.jspecify.annotations.Nullable;

/** Calls the user's loader. */
final class Loader {
    private final CacheLoader<Object, Object> loader;

    Loader(CacheLoader<Object, Object> loader) {
        this.loader = loader;
    }

    @Nullable
    Object load(Object key) {
        return load(List.of(key), false).get(key);
    }

    /** A call that is not a bulk call has one key. The map may lack keys, or hold nulls. */
    Map<Object, @Nullable Object> load(List<Object> keys, boolean bulk) {
        try {
            Map<Object, @Nullable Object> loaded =
                    bulk ? loader.loadAll(keys) : Collections.singletonMap(keys.get(0), loader.load(keys.get(0)));
            return loaded == null ? Collections.emptyMap() : loaded;
        } catch (CacheLoaderException e) {
            throw e;
        } catch (Exception e) {
            throw new CacheLoaderException("The cache loader failed", e);
        }
    }
}
