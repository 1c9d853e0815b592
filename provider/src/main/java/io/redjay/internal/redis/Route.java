package io.redjay.internal.redis;

/** Where a request goes when its key does not decide that: to one server, or over one connection. */
public abstract sealed class Route permits Node, Connection {
    /** @throws javax.cache.CacheException if the route is known not to work */
    abstract Connection connection(Lane lane);
}
