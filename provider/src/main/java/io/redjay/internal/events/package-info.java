/**
 * Carries entry events from the fleet to this JVM's listeners. May touch near, store, redis, codec and support.
 */
@NullMarked
package io.redjay.internal.events;

import org.jspecify.annotations.NullMarked;
