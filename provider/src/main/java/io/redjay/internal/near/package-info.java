/**
 * The near cache: copies in one Caffeine budget, race-free fills, invalidation and the staleness lease. May touch
 * store, redis, codec and support.
 */
@NullMarked
package io.redjay.internal.near;

import org.jspecify.annotations.NullMarked;
