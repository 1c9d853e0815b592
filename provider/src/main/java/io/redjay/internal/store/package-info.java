/**
 * Entries, load leases, locks and events as Redis keys, commands and Lua files. Deals in bytes, and may touch
 * redis and support.
 */
@NullMarked
package io.redjay.internal.store;

import org.jspecify.annotations.NullMarked;
