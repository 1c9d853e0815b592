package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.Stamp;
import io.redjay.hibernate.internal.store.Store;
import io.redjay.hibernate.internal.store.Tables;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.cache.spi.TimestampsRegion;
import org.hibernate.engine.spi.SharedSessionContractImplementor;

/**
 * Hibernate's timestamps region. Its times come from a JVM's clock, so they are ignored: a put says that the session
 * changes a table, and a get answers whether the table has changed since the result in hand was read.
 */
public final class TableRegion extends NamedRegion implements TimestampsRegion {
    private static final Long BEFORE_ANY_RESULT = Long.MIN_VALUE;
    private static final Long AFTER_ANY_RESULT = Long.MAX_VALUE;

    private final Store store;
    private final Tables tables;

    public TableRegion(String name, RegionFactory regionFactory, Store store, Tables tables) {
        super(name, regionFactory);
        this.store = store;
        this.tables = tables;
    }

    @Override
    public Object getFromCache(Object table, SharedSessionContractImplementor session) {
        SessionContext context = SessionContext.of(session);
        Stamp readAt = context.resultReadAt;
        if (readAt != null && tables.isUnchangedSince((String) table, readAt, context.transaction)) {
            return BEFORE_ANY_RESULT;
        }
        context.neededByQuery = new ArrayList<>();
        return AFTER_ANY_RESULT;
    }

    @Override
    public void putIntoCache(Object table, Object time, SharedSessionContractImplementor session) {
        SessionContext.of(session).transaction.change(tables.named(List.of((String) table)));
    }

    @Override
    public void clear() {
        store.evict(tables.all());
    }

    @Override
    public void destroy() {}
}
