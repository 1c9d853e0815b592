package io.redjay.hibernate.internal.access;

import java.util.List;
import java.util.Set;
import org.hibernate.StatelessSession;
import org.hibernate.cache.spi.access.CachedDomainDataAccess;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.collection.CollectionPersister;
import org.hibernate.persister.collection.mutation.CollectionMutationTarget;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.persister.entity.mutation.EntityMutationTarget;
import org.hibernate.sql.model.MutationOperationGroup;
import org.hibernate.sql.model.MutationType;
import org.jspecify.annotations.Nullable;

/**
 * What a stateless session does not tell the cache of its writes: its tables and natural ids, and on Hibernate 6 also
 * its entities and collections. These calls come from below, just before the SQL.
 */
public final class StatelessWrites {
    private StatelessWrites() {}

    public static void ofRows(SharedSessionContractImplementor session, MutationOperationGroup write) {
        if (!concernsUs(session)) {
            return;
        }
        SessionContext context = SessionContext.of(session);
        boolean replaces = write.getMutationType() != MutationType.INSERT;
        if (write.getMutationTarget() instanceof EntityMutationTarget target) {
            EntityPersister entity = target.getTargetPart().getEntityPersister();
            changeTables(context, List.of(entity.getSynchronizedQuerySpaces()));
            if (replaces) {
                changeAllUnlessNamed(context, entity.getCacheAccessStrategy());
                changeAll(context, entity.getNaturalIdCacheAccessStrategy());
            }
        } else if (write.getMutationTarget() instanceof CollectionMutationTarget target) {
            CollectionPersister collection = target.getTargetPart().getCollectionDescriptor();
            changeTables(context, List.of(collection.getCollectionSpaces()));
            if (replaces) {
                changeAllUnlessNamed(context, collection.getCacheAccessStrategy());
            }
        }
    }

    /** For bulk HQL and native SQL. The latter may name no tables, and then changes all. */
    public static void ofStatement(SharedSessionContractImplementor session, @Nullable Set<String> tables) {
        if (concernsUs(session)) {
            SessionContext context = SessionContext.of(session);
            if (context.tables != null) {
                context.transaction.change(
                        tables == null || tables.isEmpty() ? context.tables.all() : context.tables.named(tables));
            }
        }
    }

    private static boolean concernsUs(SharedSessionContractImplementor session) {
        return session instanceof StatelessSession
                && session.getCacheTransactionSynchronization() instanceof SessionContext;
    }

    private static void changeTables(SessionContext context, List<String> names) {
        if (context.tables != null) {
            context.transaction.change(context.tables.named(names));
        }
    }

    /** A Hibernate that names one changed entry names them all. */
    private static void changeAllUnlessNamed(SessionContext context, @Nullable CachedDomainDataAccess access) {
        if (access instanceof DataAccess data && !context.namedByStateless.contains(data)) {
            changeAll(context, data);
        }
    }

    private static void changeAll(SessionContext context, @Nullable CachedDomainDataAccess access) {
        if (access instanceof DataAccess data) {
            context.transaction.change(data.shelf.everything());
        }
    }
}
