package io.redjay.internal.support;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes users' loaders, writers, policies and listeners. */
public final class Closeables {
    private static final Logger LOG = LoggerFactory.getLogger(Closeables.class);

    private Closeables() {}

    /** Closes those that can be closed, once each, even if one of them fails. */
    public static void closeAll(@Nullable Object... candidates) {
        Set<Object> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        distinct.addAll(Arrays.asList(candidates));
        for (Object candidate : distinct) {
            if (candidate instanceof AutoCloseable closeable) {
                try {
                    closeable.close();
                } catch (Exception e) {
                    LOG.warn("Could not close {}", candidate.getClass().getName(), e);
                }
            }
        }
    }
}
