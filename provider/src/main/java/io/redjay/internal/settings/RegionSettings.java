package io.redjay.internal.settings;

import java.time.Duration;

/**
 * The settings of one Hibernate region.
 *
 * @param transactionFence whether a transaction catches up with Redis before it takes a near hit
 * @param lockTimeout how long a commit's locks outlast a JVM that has died
 */
public record RegionSettings(CacheSettings cache, boolean transactionFence, Duration lockTimeout) {}
