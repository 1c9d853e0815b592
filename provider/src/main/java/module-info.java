/**
 * A JCache provider for Redis. Open the packages of your keys and values to this module, which reads their fields.
 *
 * @provides javax.cache.spi.CachingProvider
 */
@SuppressWarnings({"module", "requires-automatic", "requires-transitive-automatic"})
module io.redjay {
    requires transitive cache.api;
    requires transitive org.jspecify;
    requires com.github.benmanes.caffeine;
    requires HdrHistogram;
    requires java.management;
    requires java.naming;
    requires java.sql;
    requires jdk.unsupported; // makes objects as deserialization does
    requires org.slf4j;
    requires redis.clients.jedis;
    requires typesafe.config;
    requires static micrometer.core;
    requires static tools.jackson.databind;

    exports io.redjay;
    exports io.redjay.spi;
    exports io.redjay.internal.codec to
            io.redjay.hibernate;
    exports io.redjay.internal.engine to
            io.redjay.hibernate;
    exports io.redjay.internal.near to
            io.redjay.hibernate;
    exports io.redjay.internal.redis to
            io.redjay.hibernate;
    exports io.redjay.internal.settings to
            io.redjay.hibernate;
    exports io.redjay.internal.store to
            io.redjay.hibernate;
    exports io.redjay.internal.support to
            io.redjay.hibernate;

    provides javax.cache.spi.CachingProvider with
            io.redjay.RedjayCachingProvider;
}
