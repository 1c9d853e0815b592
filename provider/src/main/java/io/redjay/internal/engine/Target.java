package io.redjay.internal.engine;

import io.redjay.internal.store.Keyed;
import io.redjay.internal.store.RedisKey;

/** A user's key, and the Redis key of its entry. */
record Target(Object key, RedisKey id) implements Keyed {}
