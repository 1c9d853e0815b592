package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.EntryKey;
import io.redjay.hibernate.internal.store.Shelf;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import org.hibernate.cache.cfg.spi.DomainDataCachingConfig;
import org.hibernate.cache.internal.DefaultCacheKeysFactory;
import org.hibernate.cache.spi.access.AccessType;
import org.hibernate.cache.spi.access.EntityDataAccess;
import org.hibernate.cache.spi.access.SoftLock;
import org.hibernate.cache.spi.entry.CacheEntry;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.ManyToOneType;
import org.hibernate.type.Type;
import org.jspecify.annotations.Nullable;

/** The entities of one hierarchy. */
final class EntityAccess extends DataAccess implements EntityDataAccess {
    EntityAccess(DataRegion region, DomainDataCachingConfig config, Mapping mapping) {
        super(region, "entity", config, mapping);
    }

    /** Names the entry of an entity, if it is cached. */
    static void reference(
            EntityPersister target,
            Object disassembledId,
            @Nullable String tenant,
            BiConsumer<Shelf, EntryKey> targets) {
        if (target.getCacheAccessStrategy() instanceof EntityAccess access) {
            targets.accept(
                    access.shelf, new EntryKey(tenant, Ids.canonical(disassembledId, target.getIdentifierMapping())));
        }
    }

    private EntityPersister persister(String entityName) {
        return factory.getMappingMetamodel().getEntityDescriptor(entityName);
    }

    @Override
    List<String> tables() {
        return List.of(persister(role).getSynchronizedQuerySpaces());
    }

    @Override
    public Object generateCacheKey(
            Object id, EntityPersister persister, SessionFactoryImplementor unused, @Nullable String tenant) {
        Object disassembled = DefaultCacheKeysFactory.staticGetEntityId(
                DefaultCacheKeysFactory.staticCreateEntityKey(id, persister, factory, null));
        return new EntryKey(tenant, Ids.canonical(disassembled, persister.getIdentifierMapping()));
    }

    @Override
    public Object getCacheKeyId(Object key) {
        return entryKey(key).id();
    }

    @Override
    public @Nullable Object get(SharedSessionContractImplementor session, Object key) {
        SessionContext.of(session).noteNeededByQuery(role, entryKey(key));
        return super.get(session, key);
    }

    @Override
    public boolean putFromLoad(
            SharedSessionContractImplementor session, Object key, Object value, @Nullable Object version) {
        SessionContext context = SessionContext.of(session);
        if (context.neededByQuery != null && persister(role).useShallowQueryCacheLayout()) {
            context.noteNeededByQuery(role, entryKey(key));
        }
        return super.putFromLoad(session, key, value, version);
    }

    @Override
    public void references(Object value, @Nullable String tenant, BiConsumer<Shelf, EntryKey> targets) {
        CacheEntry entry = entryIn(value);
        Type[] types = persister(entry.getSubclass()).getPropertyTypes();
        Serializable[] state = entry.getDisassembledState();
        for (int i = 0; i < types.length; i++) {
            if (types[i] instanceof ManyToOneType toOne && Ids.isOne(state[i])) {
                reference(persister(toOne.getAssociatedEntityName()), state[i], tenant, targets);
            }
        }
    }

    private CacheEntry entryIn(Object value) {
        return (CacheEntry) persister(role).getCacheEntryStructure().destructure(value, factory);
    }

    @Override
    public boolean insert(
            SharedSessionContractImplementor session, Object key, Object value, @Nullable Object version) {
        return false;
    }

    @Override
    public boolean afterInsert(
            SharedSessionContractImplementor session, Object key, Object value, @Nullable Object version) {
        return leaves(session, key, value);
    }

    @Override
    public boolean update(
            SharedSessionContractImplementor session,
            Object key,
            Object value,
            @Nullable Object currentVersion,
            @Nullable Object previousVersion) {
        if (getAccessType() == AccessType.READ_ONLY) {
            throw new UnsupportedOperationException(
                    role + " is cached as READ_ONLY, and has been changed. Cache it as READ_WRITE.");
        }
        return false;
    }

    @Override
    public boolean afterUpdate(
            SharedSessionContractImplementor session,
            Object key,
            Object value,
            @Nullable Object currentVersion,
            @Nullable Object previousVersion,
            @Nullable SoftLock lock) {
        // Without a lock, a rival may have committed unseen.
        return leaves(session, key, getAccessType() == AccessType.READ_WRITE ? value : null);
    }
}
