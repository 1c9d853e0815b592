package io.redjay.internal.store;

/** Whatever stands for one entry. */
public interface Keyed {
    RedisKey id();
}
