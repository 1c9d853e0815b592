/**
 * Topology, redirects and multiplexed connections. Knows nothing of caches. The only package that touches Jedis;
 * it may also touch settings, support and {@code io.redjay.spi}.
 */
@NullMarked
package io.redjay.internal.redis;

import org.jspecify.annotations.NullMarked;
