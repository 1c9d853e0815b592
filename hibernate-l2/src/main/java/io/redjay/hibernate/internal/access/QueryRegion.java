package io.redjay.hibernate.internal.access;

import static java.util.Objects.requireNonNull;

import io.redjay.hibernate.internal.store.Contents;
import io.redjay.hibernate.internal.store.EntryKey;
import io.redjay.hibernate.internal.store.Policy;
import io.redjay.hibernate.internal.store.Shelf;
import io.redjay.hibernate.internal.store.Stamp;
import io.redjay.hibernate.internal.store.Store;
import io.redjay.hibernate.internal.store.Tables;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.hibernate.cache.spi.QueryResultsRegion;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/**
 * A region of query results. A result is stored with the moment at which it was read, and Hibernate then asks the
 * {@link TableRegion} about each of its tables.
 */
public final class QueryRegion extends NamedRegion implements QueryResultsRegion {
    // A value is an array, so that no class of ours is part of the stored format.
    private static final int RESULT = 0;
    private static final int TERM = 1;
    private static final int MICROS = 2;
    private static final int NEEDED_ENTITIES = 3;

    private final SessionFactoryImplementor factory;
    private final Store store;
    private final Tables tables;
    private volatile @Nullable Shelf shelf;

    public QueryRegion(
            String name, RegionFactory regionFactory, SessionFactoryImplementor factory, Store store, Tables tables) {
        super(name, regionFactory);
        this.factory = factory;
        this.store = store;
        this.tables = tables;
    }

    /** Hibernate makes the default region before it shows the mapping. */
    public void open(long fingerprint) {
        Policy policy = store.policy(getName(), Policy.Strictness.UNCHANGING);
        shelf = new Shelf(store, "query/" + getName(), policy, new Results(fingerprint));
    }

    @Override
    public @Nullable Object getFromCache(Object key, SharedSessionContractImplementor session) {
        SessionContext context = SessionContext.of(session);
        EntryKey entry = new EntryKey(session.getTenantIdentifier(), key);
        if (!(shelf().get(entry, context.transaction) instanceof Object[] value)) {
            context.neededByQuery = new ArrayList<>();
            return null;
        }
        context.neededByQuery = null;
        context.resultReadAt = new Stamp((Long) value[TERM], (Long) value[MICROS]);
        if (!((List<?>) value[NEEDED_ENTITIES]).isEmpty()) {
            context.transaction.expectReferencesOf(shelf(), entry, value);
        }
        ColumnTypes.replaceCopiesIn(value[RESULT], factory.getTypeConfiguration());
        return value[RESULT];
    }

    @Override
    public void putIntoCache(Object key, Object result, SharedSessionContractImplementor session) {
        SessionContext context = SessionContext.of(session);
        List<List<Object>> needed = Objects.requireNonNullElse(context.neededByQuery, List.of());
        context.neededByQuery = null;
        Stamp readAt = tables.stampOf(context.transaction);
        if (readAt != null) {
            Object[] value = {result, readAt.term(), readAt.micros(), List.copyOf(new LinkedHashSet<>(needed))};
            context.transaction.fill(shelf(), new EntryKey(session.getTenantIdentifier(), key), value, true);
        }
    }

    /**
     * To evict all query regions, Hibernate clears the default one and those that this JVM has used. The results in the
     * others are voided by way of their tables.
     */
    @Override
    public void clear() {
        store.evict(shelf().everything());
        if (getName().equals(RegionFactory.DEFAULT_QUERY_RESULTS_REGION_UNQUALIFIED_NAME)) {
            store.evict(tables.all());
        }
    }

    @Override
    public void destroy() {
        Shelf opened = shelf;
        if (opened != null) {
            opened.close();
        }
    }

    private Shelf shelf() {
        return requireNonNull(shelf);
    }

    private final class Results implements Contents {
        private final long fingerprint;

        Results(long fingerprint) {
            this.fingerprint = fingerprint;
        }

        @Override
        public long fingerprint() {
            return fingerprint;
        }

        @Override
        public boolean hashesIds() {
            return true;
        }

        @Override
        public boolean needsCopies() {
            return true;
        }

        @Override
        public void references(Object value, @Nullable String tenant, BiConsumer<Shelf, EntryKey> targets) {
            for (Object item : (List<?>) ((Object[]) value)[NEEDED_ENTITIES]) {
                List<?> entity = (List<?>) item;
                EntityPersister persister = factory.getMappingMetamodel().getEntityDescriptor((String) entity.get(0));
                if (persister.getCacheAccessStrategy() instanceof EntityAccess access) {
                    targets.accept(access.shelf, new EntryKey(tenant, entity.get(1)));
                }
            }
        }
    }
}
