package io.redjay.hibernate.internal.boot;

import static java.util.Objects.requireNonNull;

import io.redjay.hibernate.internal.access.DataRegion;
import io.redjay.hibernate.internal.access.QueryRegion;
import io.redjay.hibernate.internal.access.SessionContext;
import io.redjay.hibernate.internal.access.TableRegion;
import io.redjay.hibernate.internal.store.Policy;
import io.redjay.hibernate.internal.store.Store;
import io.redjay.hibernate.internal.store.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.classloading.spi.ClassLoaderService;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.cache.cfg.spi.DomainDataRegionBuildingContext;
import org.hibernate.cache.cfg.spi.DomainDataRegionConfig;
import org.hibernate.cache.spi.CacheTransactionSynchronization;
import org.hibernate.cache.spi.DomainDataRegion;
import org.hibernate.cache.spi.QueryResultsRegion;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.cache.spi.TimestampsRegion;
import org.hibernate.cache.spi.access.AccessType;
import org.hibernate.cache.spi.support.RegionNameQualifier;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/** The region factory's life: Hibernate starts it, asks for the query regions, shows the mapping, and asks for the rest. */
public abstract class Regions implements RegionFactory {
    private record Started(
            SessionFactoryOptions options,
            Connections connections,
            Store store,
            @Nullable Tables tables) {}

    private final List<QueryRegion> unopened = new ArrayList<>();
    private volatile @Nullable Started started;
    private volatile @Nullable Mappings mappings;

    protected Regions() {}

    @Override
    public final void start(SessionFactoryOptions options, Map<String, Object> settings) {
        // Session factories that share a service registry also share its database.
        if (started != null) {
            return;
        }
        Startup.check(options);
        String database = Startup.database(options, settings);
        ClassLoader classLoader = options.getServiceRegistry()
                .requireService(ClassLoaderService.class)
                .workWithClassLoader(loader -> loader);
        Connections connections = Connections.open(settings, classLoader);
        Store store = new Store(connections.backend(), classLoader, database);
        Tables tables = options.isQueryCacheEnabled()
                ? new Tables(
                        store,
                        store.policy(DEFAULT_UPDATE_TIMESTAMPS_REGION_UNQUALIFIED_NAME, Policy.Strictness.STRICT))
                : null;
        started = new Started(options, connections, store, tables);
    }

    final void integrate(Metadata metadata, SessionFactoryImplementor factory) {
        if (started == null) {
            return;
        }
        Mappings read = new Mappings(metadata, factory.getSessionFactoryOptions());
        unopened.forEach(region -> region.open(read.fingerprintOfAll()));
        unopened.clear();
        mappings = read;
        WriteHooks.addTo(factory);
        Set<String> contributors = metadata.getContributors();
        factory.addObserver(new SessionFactoryObserver() {
            @Override
            public void sessionFactoryCreated(SessionFactory created) {
                prepareRedis(factory, contributors);
            }
        });
    }

    private void prepareRedis(SessionFactoryImplementor factory, Set<String> contributors) {
        Tables tables = started().tables();
        if (tables != null) {
            factory.getMappingMetamodel()
                    .forEachEntityDescriptor(entity -> tables.expect(List.of(entity.getSynchronizedQuerySpaces())));
            factory.getMappingMetamodel()
                    .forEachCollectionDescriptor(
                            collection -> tables.expect(List.of(collection.getCollectionSpaces())));
        }
        started().store().createBuckets(Startup.replacesRows(contributors, factory.getProperties()));
    }

    @Override
    public final DomainDataRegion buildDomainDataRegion(
            DomainDataRegionConfig config, DomainDataRegionBuildingContext context) {
        return new DataRegion(
                config, this, context.getSessionFactory(), started().store(), requireNonNull(mappings)::of);
    }

    @Override
    public final QueryResultsRegion buildQueryResultsRegion(String name, SessionFactoryImplementor factory) {
        Store store = started().store();
        QueryRegion region = new QueryRegion(
                name, this, factory, store, requireNonNull(started().tables()));
        if (name.equals(DEFAULT_QUERY_RESULTS_REGION_UNQUALIFIED_NAME)) {
            unopened.add(region);
        } else {
            region.open(requireNonNull(mappings).fingerprintOfAll());
            store.createBuckets(false);
        }
        return region;
    }

    @Override
    public final TimestampsRegion buildTimestampsRegion(String name, SessionFactoryImplementor factory) {
        return new TableRegion(
                name, this, started().store(), requireNonNull(started().tables()));
    }

    @Override
    public final CacheTransactionSynchronization createTransactionContext(SharedSessionContractImplementor session) {
        Started running = started;
        // Hibernate starts no factory when both caches are switched off.
        return running == null
                ? RegionFactory.super.createTransactionContext(session)
                : new SessionContext(session, running.store(), running.tables());
    }

    @Override
    public final boolean isMinimalPutsEnabledByDefault() {
        return true;
    }

    @Override
    public final AccessType getDefaultAccessType() {
        return AccessType.READ_WRITE;
    }

    @Override
    public final String qualify(String regionName) {
        return RegionNameQualifier.INSTANCE.qualify(regionName, started().options());
    }

    /** Nothing depends on it. */
    @Override
    public final long nextTimestamp() {
        return System.currentTimeMillis();
    }

    @Override
    public final void stop() {
        Started running = started;
        started = null;
        if (running != null) {
            try (Connections connections = running.connections()) {
                running.store().close();
            }
        }
    }

    private Started started() {
        Started running = started;
        if (running == null) {
            throw new IllegalStateException("The second-level cache has been closed");
        }
        return running;
    }
}
