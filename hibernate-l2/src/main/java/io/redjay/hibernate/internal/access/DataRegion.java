package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.Shelf;
import io.redjay.hibernate.internal.store.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.cache.cfg.spi.DomainDataCachingConfig;
import org.hibernate.cache.cfg.spi.DomainDataRegionConfig;
import org.hibernate.cache.spi.DomainDataRegion;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.cache.spi.access.CollectionDataAccess;
import org.hibernate.cache.spi.access.EntityDataAccess;
import org.hibernate.cache.spi.access.NaturalIdDataAccess;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.model.domain.NavigableRole;

/** A region of entities, collections and natural ids. They share its settings, and nothing else. */
public final class DataRegion extends NamedRegion implements DomainDataRegion {
    final Store store;
    final SessionFactoryImplementor factory;
    private final Map<NavigableRole, EntityAccess> entities = new HashMap<>();
    private final Map<NavigableRole, NaturalIdAccess> naturalIds = new HashMap<>();
    private final Map<NavigableRole, CollectionAccess> collections = new HashMap<>();

    /** @param mappings by entity name or collection role */
    public DataRegion(
            DomainDataRegionConfig config,
            RegionFactory regionFactory,
            SessionFactoryImplementor factory,
            Store store,
            Function<String, Mapping> mappings) {
        super(config.getRegionName(), regionFactory);
        this.store = store;
        this.factory = factory;
        Function<DomainDataCachingConfig, Mapping> mappingOf =
                data -> mappings.apply(data.getNavigableRole().getFullPath());
        for (DomainDataCachingConfig data : config.getEntityCaching()) {
            entities.put(data.getNavigableRole(), new EntityAccess(this, data, mappingOf.apply(data)));
        }
        for (DomainDataCachingConfig data : config.getNaturalIdCaching()) {
            naturalIds.put(data.getNavigableRole(), new NaturalIdAccess(this, data, mappingOf.apply(data)));
        }
        for (DomainDataCachingConfig data : config.getCollectionCaching()) {
            collections.put(data.getNavigableRole(), new CollectionAccess(this, data, mappingOf.apply(data)));
        }
    }

    @Override
    public EntityDataAccess getEntityDataAccess(NavigableRole role) {
        return find(entities, role);
    }

    @Override
    public NaturalIdDataAccess getNaturalIdDataAccess(NavigableRole role) {
        return find(naturalIds, role);
    }

    @Override
    public CollectionDataAccess getCollectionDataAccess(NavigableRole role) {
        return find(collections, role);
    }

    private <A> A find(Map<NavigableRole, A> accesses, NavigableRole role) {
        A access = accesses.get(role);
        if (access == null) {
            throw new IllegalArgumentException(role.getFullPath() + " is not cached in region " + getName());
        }
        return access;
    }

    @Override
    public void clear() {
        store.evict(changes -> shelves().forEach(shelf -> shelf.everything().addTo(changes)));
    }

    /** Leaves Redis as it is, for the other JVMs. */
    @Override
    public void destroy() {
        shelves().forEach(Shelf::close);
    }

    private Stream<Shelf> shelves() {
        return Stream.of(entities, naturalIds, collections)
                .flatMap(accesses -> accesses.values().stream())
                .map(access -> access.shelf);
    }
}
