package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.EntryKey;
import io.redjay.hibernate.internal.store.Shelf;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import org.hibernate.cache.cfg.spi.DomainDataCachingConfig;
import org.hibernate.cache.internal.DefaultCacheKeysFactory;
import org.hibernate.cache.spi.access.CollectionDataAccess;
import org.hibernate.cache.spi.entry.CollectionCacheEntry;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.collection.CollectionPersister;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/** The collections of one role. */
final class CollectionAccess extends DataAccess implements CollectionDataAccess {
    CollectionAccess(DataRegion region, DomainDataCachingConfig config, Mapping mapping) {
        super(region, "collection", config, mapping);
    }

    private CollectionPersister persister() {
        return factory.getMappingMetamodel().getCollectionDescriptor(role);
    }

    /** Hibernate offers a collection that a cached query has fetched. */
    @Override
    public boolean mayBeSecondHand() {
        return true;
    }

    @Override
    List<String> tables() {
        return List.of(persister().getCollectionSpaces());
    }

    @Override
    public Object generateCacheKey(
            Object id, CollectionPersister persister, SessionFactoryImplementor unused, @Nullable String tenant) {
        Object disassembled = DefaultCacheKeysFactory.staticGetCollectionId(
                DefaultCacheKeysFactory.staticCreateCollectionKey(id, persister, factory, null));
        return new EntryKey(
                tenant,
                Ids.canonical(disassembled, persister.getAttributeMapping().getKeyDescriptor()));
    }

    @Override
    public Object getCacheKeyId(Object key) {
        return entryKey(key).id();
    }

    @Override
    public @Nullable Object get(SharedSessionContractImplementor session, Object key) {
        Object value = super.get(session, key);
        if (value != null) {
            SessionContext.of(session).transaction.expectReferencesOf(shelf, entryKey(key), value);
        }
        return value;
    }

    @Override
    public void references(Object value, @Nullable String tenant, BiConsumer<Shelf, EntryKey> targets) {
        CollectionPersister persister = persister();
        if (!(persister.getAttributeMapping().getElementDescriptor().getPartMappingType()
                instanceof EntityPersister elements)) {
            return;
        }
        Serializable[] state =
                ((CollectionCacheEntry) persister.getCacheEntryStructure().destructure(value, factory)).getState();
        // In a map, and in a bag with ids, each element follows its key.
        int step = switch (persister.getCollectionSemantics().getCollectionClassification()) {
            case MAP, SORTED_MAP, ORDERED_MAP, ID_BAG -> 2;
            default -> 1;
        };
        for (int i = step - 1; i < state.length; i += step) {
            if (Ids.isOne(state[i])) {
                EntityAccess.reference(elements, state[i], tenant, targets);
            }
        }
    }
}
