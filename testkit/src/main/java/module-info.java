/** Real Redis servers and clusters for tests. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module io.redjay.testkit {
    requires transitive org.jspecify;
    requires transitive redis.clients.jedis;

    // Jedis needs these, and as an automatic module cannot say so.
    requires com.google.gson;
    requires org.apache.commons.pool2;
    requires org.json;
    requires org.slf4j;

    exports io.redjay.testkit;
}
