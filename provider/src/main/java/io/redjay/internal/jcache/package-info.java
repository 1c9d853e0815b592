/**
 * The JCache interfaces: life cycles, argument checks and MBeans. Hands every operation to the engine.
 */
@NullMarked
package io.redjay.internal.jcache;

import org.jspecify.annotations.NullMarked;
