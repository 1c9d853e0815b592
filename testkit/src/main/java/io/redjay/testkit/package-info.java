/**
 * Real Redis servers for tests: a {@link io.redjay.testkit.RedisServer}, a {@link io.redjay.testkit.RedisCluster}, and
 * a {@link io.redjay.testkit.FaultProxy} to break the network in front of a server.
 *
 * <p>This package may touch Jedis, loopback sockets and the processes that it starts. It knows nothing of the provider.
 */
@NullMarked
package io.redjay.testkit;

import org.jspecify.annotations.NullMarked;
