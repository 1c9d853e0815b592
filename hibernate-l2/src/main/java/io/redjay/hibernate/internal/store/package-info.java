/**
 * The protocol that keeps cached rows current across JVMs. Knows nothing of Hibernate but its exception, and may touch
 * the provider's near, store, redis, codec and settings.
 *
 * <p>There is one rule: data is current if it was read from the database after the last change, and after every lock's
 * deadline. "Read after" is a {@link io.redjay.hibernate.internal.store.Stamp} that the transaction had from Redis
 * before its first SQL. Whatever Redis has lost counts as changed when the loss is found.
 */
@NullMarked
package io.redjay.hibernate.internal.store;

import org.jspecify.annotations.NullMarked;
