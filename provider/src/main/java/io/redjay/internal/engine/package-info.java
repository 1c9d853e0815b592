/**
 * What each cache operation decides, and the places that apply loaders, writers, expiry, statistics and events to
 * that decision. May touch every layer below it, and never jcache.
 */
@NullMarked
package io.redjay.internal.engine;

import org.jspecify.annotations.NullMarked;
