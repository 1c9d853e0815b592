/**
 * What several layers share: a manager's threads, work that waits with or without a thread, counting, closing and
 * unwrapping. Touches no other Redjay package.
 */
@NullMarked
package io.redjay.internal.support;

import org.jspecify.annotations.NullMarked;
