package io.redjay.testkit;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A single server, a cluster or a Sentinel deployment, for tests that should pass on each. */
public interface RedisDeployment extends AutoCloseable {

    /** Returns the address for a cache manager, with every server or Sentinel and without credentials. */
    URI uri();

    /** Returns the servers that are primaries now. A dead or frozen one counts until a replica replaces it. */
    List<RedisServer> primaries();

    /** Returns the primary that owns the key's slot now. */
    RedisServer primaryOf(byte[] key);

    /** Returns the primary that owns the slot of the key's UTF-8 bytes now. */
    default RedisServer primaryOf(String key) {
        return primaryOf(key.getBytes(StandardCharsets.UTF_8));
    }

    /** Deletes every key. */
    void flushAll();

    /** Ends the servers, frozen or not, and removes their files. A second call does nothing. */
    @Override
    void close();
}
