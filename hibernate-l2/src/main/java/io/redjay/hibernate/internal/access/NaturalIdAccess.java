package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.EntryKey;
import java.util.List;
import org.hibernate.cache.cfg.spi.DomainDataCachingConfig;
import org.hibernate.cache.internal.NaturalIdCacheKey;
import org.hibernate.cache.spi.access.AccessType;
import org.hibernate.cache.spi.access.NaturalIdDataAccess;
import org.hibernate.cache.spi.access.SoftLock;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/** The ids that one hierarchy's natural ids stand for. */
final class NaturalIdAccess extends DataAccess implements NaturalIdDataAccess {
    /** Hibernate evicts a natural id without naming the session, and before the commit. The key remembers it. */
    private record SessionKey(EntryKey key, SharedSessionContractImplementor session) {}

    NaturalIdAccess(DataRegion region, DomainDataCachingConfig config, Mapping mapping) {
        super(region, "natural-id", config, mapping);
    }

    /** Hibernate offers the natural id of an entity that it has found in the cache. */
    @Override
    public boolean mayBeSecondHand() {
        return true;
    }

    @Override
    List<String> tables() {
        return List.of(factory.getMappingMetamodel().getEntityDescriptor(role).getSynchronizedQuerySpaces());
    }

    @Override
    EntryKey entryKey(Object key) {
        return ((SessionKey) key).key();
    }

    @Override
    public Object generateCacheKey(
            @Nullable Object naturalId, EntityPersister persister, SharedSessionContractImplementor session) {
        Object values = NaturalIdCacheKey.from(naturalId, persister, session).getNaturalIdValues();
        return new SessionKey(
                new EntryKey(session.getTenantIdentifier(), Ids.canonical(values, persister.getNaturalIdMapping())),
                session);
    }

    @Override
    public Object getNaturalIdValues(Object key) {
        return entryKey(key).id();
    }

    /** A mutable id, such as an embedded one, goes to the application as it is. */
    @Override
    public boolean needsCopies() {
        return true;
    }

    @Override
    public void evict(Object key) {
        remove(((SessionKey) key).session(), key);
    }

    @Override
    public boolean insert(SharedSessionContractImplementor session, Object key, Object id) {
        return false;
    }

    @Override
    public boolean afterInsert(SharedSessionContractImplementor session, Object key, Object id) {
        return leaves(session, key, id);
    }

    @Override
    public boolean update(SharedSessionContractImplementor session, Object key, Object id) {
        return false;
    }

    @Override
    public boolean afterUpdate(
            SharedSessionContractImplementor session, Object key, Object id, @Nullable SoftLock lock) {
        return leaves(session, key, getAccessType() == AccessType.READ_WRITE ? id : null);
    }
}
