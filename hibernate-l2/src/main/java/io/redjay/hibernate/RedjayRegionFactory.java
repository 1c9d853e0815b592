package io.redjay.hibernate;

import io.redjay.hibernate.internal.boot.Regions;

/**
 * Hibernate's second-level cache on Redis, chosen with {@code hibernate.cache.region.factory_class=redjay}. It reads the
 * {@code redjay.*} settings from Hibernate's properties and from Redjay's usual sources.
 */
@SuppressWarnings("exports") // Only Hibernate calls what it inherits, through RegionFactory.
public final class RedjayRegionFactory extends Regions {
    /**
     * The Hibernate property that takes the application's own {@link javax.cache.CacheManager}. Hibernate then shares
     * its settings, connections and near cache, and leaves it open.
     */
    public static final String CACHE_MANAGER = "hibernate.redjay.cache_manager";

    /**
     * The Hibernate property that names the database in Redis keys, in place of its catalog and schema. It is needed with
     * a database or schema for each tenant, and where Hibernate starts without a connection.
     */
    public static final String DATABASE = "hibernate.redjay.database";

    /** Hibernate calls this. */
    public RedjayRegionFactory() {}
}
