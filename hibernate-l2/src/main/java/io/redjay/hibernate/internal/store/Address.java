package io.redjay.hibernate.internal.store;

import io.redjay.internal.store.RedisKey;

/**
 * Where one entry lies.
 *
 * @param cell its field in the bucket's ledger, which it shares with other entries
 */
record Address(Bucket bucket, RedisKey key, int cell) {}
