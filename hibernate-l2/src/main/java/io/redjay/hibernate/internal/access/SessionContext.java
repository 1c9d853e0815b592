package io.redjay.hibernate.internal.access;

import io.redjay.hibernate.internal.store.EntryKey;
import io.redjay.hibernate.internal.store.Stamp;
import io.redjay.hibernate.internal.store.Store;
import io.redjay.hibernate.internal.store.Tables;
import io.redjay.hibernate.internal.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.hibernate.StatelessSession;
import org.hibernate.cache.spi.CacheTransactionSynchronization;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.hibernate.resource.transaction.spi.TransactionObserver;
import org.jspecify.annotations.Nullable;

/** Follows one session's transactions. */
public final class SessionContext implements CacheTransactionSynchronization {
    private static final int MOST_NOTED = 10_000;

    final Transaction transaction;

    /** Null if queries are not cached. */
    final @Nullable Tables tables;

    /** When the query result that Hibernate is checking was read. */
    @Nullable
    Stamp resultReadAt;

    /** The entities, as name and id, that the query which is running would need if its result came from the cache. */
    @Nullable
    List<List<Object>> neededByQuery;

    /** The data of which a stateless session has named a changed entry. */
    final Set<DataAccess> namedByStateless = new HashSet<>(0);

    private final SharedSessionContractImplementor session;
    private @Nullable SessionContext owner;

    public SessionContext(SharedSessionContractImplementor session, Store store, @Nullable Tables tables) {
        this.session = session;
        this.transaction = new Transaction(store);
        this.tables = tables;
    }

    /** The context of the session whose transaction this one works in: its own, unless it shares a connection. */
    static SessionContext of(SharedSessionContractImplementor session) {
        SessionContext own = (SessionContext) session.getCacheTransactionSynchronization();
        SessionContext owner = own.owner;
        return owner != null ? owner : own.findOwner();
    }

    // Not in the constructor, which runs before the session has its coordinators.
    private SessionContext findOwner() {
        SessionContext found = this;
        if (session.getJdbcCoordinator().getJdbcSessionOwner() instanceof SharedSessionContractImplementor parent
                && parent.getCacheTransactionSynchronization() != this) {
            found = of(parent);
        } else if (session instanceof StatelessSession) {
            observe(session.getTransactionCoordinator());
        }
        owner = found;
        return found;
    }

    /** A stateless session tells of a transaction's start, but not of its end. */
    private void observe(TransactionCoordinator coordinator) {
        if (!coordinator.isJoined()) {
            transaction.noneIsOpen();
        }
        coordinator.addObserver(new TransactionObserver() {
            @Override
            public void afterBegin() {}

            @Override
            public void beforeCompletion() {
                transactionCompleting();
            }

            @Override
            public void afterCompletion(boolean successful, boolean delayed) {
                transactionCompleted(successful);
            }
        });
    }

    void noteNeededByQuery(String entityName, EntryKey key) {
        if (neededByQuery != null && neededByQuery.size() < MOST_NOTED) {
            neededByQuery.add(List.of(entityName, key.id()));
        }
    }

    /** No JVM's clock has a say in what is current. */
    @Override
    public long getCachingTimestamp() {
        return 0;
    }

    @Override
    public void transactionJoined() {
        transaction.begin();
    }

    @Override
    public void transactionCompleting() {
        transaction.prepare();
    }

    @Override
    public void transactionCompleted(boolean successful) {
        neededByQuery = null;
        transaction.end(successful);
    }
}
