package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.Contents;
import io.redjay.hibernate.internal.store.EntryKey;
import io.redjay.hibernate.internal.store.Policy;
import io.redjay.hibernate.internal.store.Scope;
import io.redjay.hibernate.internal.store.Shelf;
import io.redjay.hibernate.internal.store.Transaction;
import jakarta.persistence.CacheStoreMode;
import java.util.List;
import org.hibernate.CacheMode;
import org.hibernate.StatelessSession;
import org.hibernate.cache.CacheException;
import org.hibernate.cache.cfg.spi.DomainDataCachingConfig;
import org.hibernate.cache.spi.DomainDataRegion;
import org.hibernate.cache.spi.access.AccessType;
import org.hibernate.cache.spi.access.CachedDomainDataAccess;
import org.hibernate.cache.spi.access.SoftLock;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/** What entities, collections and natural ids have in common, for every access type. */
abstract class DataAccess implements CachedDomainDataAccess, Contents {
    private static final SoftLock ITEM_LOCK = new SoftLock() {};

    /** Hibernate names no session when it locks a region, and mostly does so in its next call. */
    private static final class RegionLock implements SoftLock {
        final long thread = Thread.currentThread().threadId();

        boolean leftToTransaction;
    }

    final SessionFactoryImplementor factory;
    final String role;
    final Shelf shelf;
    private final DataRegion region;
    private final AccessType accessType;
    private final Mapping mapping;
    private volatile @Nullable RegionLock lastRegionLock;

    DataAccess(DataRegion region, String kind, DomainDataCachingConfig config, Mapping mapping) {
        this.region = region;
        this.factory = region.factory;
        this.role = config.getNavigableRole().getFullPath();
        this.accessType = config.getAccessType();
        this.mapping = mapping;
        this.shelf =
                new Shelf(region.store, kind + "/" + role, region.store.policy(region.getName(), strictness()), this);
    }

    private Policy.Strictness strictness() {
        return switch (accessType) {
            case READ_WRITE -> Policy.Strictness.STRICT;
            case NONSTRICT_READ_WRITE -> Policy.Strictness.NONSTRICT;
            case READ_ONLY -> Policy.Strictness.UNCHANGING;
            case TRANSACTIONAL ->
                throw new CacheException(role + " is cached as TRANSACTIONAL, but Redis cannot take part in an XA"
                        + " transaction. Use READ_WRITE, which also never shows stale or uncommitted data.");
        };
    }

    EntryKey entryKey(Object key) {
        return (EntryKey) key;
    }

    /** The tables that hold this data. */
    abstract List<String> tables();

    @Override
    public final long fingerprint() {
        return mapping.fingerprint();
    }

    @Override
    public final DomainDataRegion getRegion() {
        return region;
    }

    @Override
    public final AccessType getAccessType() {
        return accessType;
    }

    @Override
    public @Nullable Object get(SharedSessionContractImplementor session, Object key) {
        return shelf.get(entryKey(key), SessionContext.of(session).transaction);
    }

    @Override
    public final boolean contains(Object key) {
        return shelf.get(entryKey(key), new Transaction(region.store)) != null;
    }

    @Override
    public boolean putFromLoad(
            SharedSessionContractImplementor session, Object key, Object value, @Nullable Object version) {
        boolean replace = session.getCacheMode().getJpaStoreMode() == CacheStoreMode.REFRESH;
        return SessionContext.of(session).transaction.fill(shelf, entryKey(key), value, replace);
    }

    /** Every put is minimal, but for {@link CacheMode#REFRESH}. */
    @Override
    public final boolean putFromLoad(
            SharedSessionContractImplementor session,
            Object key,
            Object value,
            @Nullable Object version,
            boolean minimal) {
        return putFromLoad(session, key, value, version);
    }

    /** Only takes note. Redis hears of it when the transaction commits. */
    @Override
    public final SoftLock lockItem(SharedSessionContractImplementor session, Object key, @Nullable Object version) {
        remove(session, key);
        return ITEM_LOCK;
    }

    @Override
    public final void remove(SharedSessionContractImplementor session, Object key) {
        SessionContext context = SessionContext.of(session);
        if (session instanceof StatelessSession) {
            context.namedByStateless.add(this);
        }
        Scope scope = scopeOf(entryKey(key), isRootTenant(session));
        if (session instanceof StatelessSession
                || factory.getSessionFactoryOptions().isAllowOutOfTransactionUpdateOperations()) {
            context.transaction.change(scope);
        } else {
            context.transaction.mayChange(scope);
        }
    }

    @Override
    public final void unlockItem(SharedSessionContractImplementor session, Object key, @Nullable SoftLock lock) {
        leaves(session, key, null);
    }

    final boolean leaves(SharedSessionContractImplementor session, Object key, @Nullable Object value) {
        return SessionContext.of(session).transaction.leaves(shelf, entryKey(key), value);
    }

    @Override
    public final SoftLock lockRegion() {
        RegionLock lock = new RegionLock();
        lastRegionLock = lock;
        return lock;
    }

    @Override
    public final void removeAll(SharedSessionContractImplementor session) {
        SessionContext context = SessionContext.of(session);
        context.transaction.change(shelf.everything());
        if (session instanceof StatelessSession && context.tables != null) {
            context.transaction.change(context.tables.named(tables()));
        }
        RegionLock lock = lastRegionLock;
        if (lock != null && lock.thread == Thread.currentThread().threadId()) {
            lock.leftToTransaction = true;
        }
    }

    @Override
    public final void unlockRegion(@Nullable SoftLock lock) {
        if (!(lock instanceof RegionLock own && own.leftToTransaction)) {
            evictAll();
        }
    }

    @Override
    public void evict(Object key) {
        region.store.evict(scopeOf(entryKey(key), false));
    }

    @Override
    public final void evictAll() {
        region.store.evict(shelf.everything());
    }

    private Scope scopeOf(EntryKey key, boolean byRootTenant) {
        boolean othersHaveEntries = key.tenant() == null
                ? mapping.tenancy() != Mapping.Tenancy.NONE
                : mapping.tenancy() != Mapping.Tenancy.OWN_ROWS || byRootTenant;
        return othersHaveEntries ? shelf.entryOfEveryTenant(key) : shelf.entry(key);
    }

    private boolean isRootTenant(SharedSessionContractImplementor session) {
        CurrentTenantIdentifierResolver<Object> tenants = factory.getCurrentTenantIdentifierResolver();
        return tenants != null && tenants.isRoot(session.getTenantIdentifierValue());
    }
}
