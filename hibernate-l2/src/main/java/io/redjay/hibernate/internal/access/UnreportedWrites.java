package io.redjay.hibernate.internal.access;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.hibernate.LockMode;
import org.hibernate.StatelessSession;
import org.hibernate.cache.spi.access.CachedDomainDataAccess;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.PostLoadEvent;
import org.hibernate.persister.collection.CollectionPersister;
import org.hibernate.persister.collection.mutation.CollectionMutationTarget;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.persister.entity.mutation.EntityMutationTarget;
import org.hibernate.sql.model.MutationOperationGroup;
import org.hibernate.sql.model.MutationType;
import org.jspecify.annotations.Nullable;

/**
 * What Hibernate does not tell the cache. For a stateless session that is its tables and natural ids, and on Hibernate 6
 * also its entities and collections. For any session it is a forced increment of a version, the collections
 * that a statement changes, and whether it writes at all.
 */
public final class UnreportedWrites {
    private UnreportedWrites() {}

    /** To be called just before the SQL. */
    public static void ofRows(SharedSessionContractImplementor session, MutationOperationGroup write) {
        SessionContext context = writing(session);
        if (context == null) {
            return;
        }
        boolean stateless = session instanceof StatelessSession;
        boolean replaces = write.getMutationType() != MutationType.INSERT;
        if (write.getMutationTarget() instanceof EntityMutationTarget target) {
            EntityPersister entity = target.getTargetPart().getEntityPersister();
            if (stateless || (replaces && entity.isVersioned())) {
                changeTables(context, List.of(entity.getSynchronizedQuerySpaces()));
            }
            if (stateless && replaces) {
                changeAllUnlessNamed(context, entity.getCacheAccessStrategy());
                changeAll(context, entity.getNaturalIdCacheAccessStrategy());
            }
        } else if (stateless && write.getMutationTarget() instanceof CollectionMutationTarget target) {
            CollectionPersister collection = target.getTargetPart().getCollectionDescriptor();
            changeTables(context, List.of(collection.getCollectionSpaces()));
            if (replaces) {
                changeAllUnlessNamed(context, collection.getCacheAccessStrategy());
            }
        }
    }

    /** Hibernate 6 raises the version of an entity that a query has locked, and leaves its entry as it is. */
    public static void ofLockMode(PostLoadEvent load) {
        EntityPersister entity = load.getPersister();
        if (entity.isVersioned() && entity.getCacheAccessStrategy() instanceof EntityAccess access) {
            SharedSessionContractImplementor session = load.getSession();
            EntityEntry entry = session.getPersistenceContextInternal().getEntry(load.getEntity());
            LockMode mode = entry == null ? LockMode.NONE : entry.getLockMode();
            if (mode == LockMode.OPTIMISTIC_FORCE_INCREMENT || mode == LockMode.PESSIMISTIC_FORCE_INCREMENT) {
                access.remove(
                        session,
                        access.generateCacheKey(load.getId(), entity, access.factory, session.getTenantIdentifier()));
            }
        }
    }

    /** For bulk HQL and native SQL. The latter may name no tables, and then changes all. */
    public static void ofStatement(SharedSessionContractImplementor session, @Nullable Set<String> tables) {
        SessionContext context = writing(session);
        if (context == null) {
            return;
        }
        Set<String> named = Objects.requireNonNullElse(tables, Set.of());
        if (context.tables != null && session instanceof StatelessSession) {
            context.transaction.change(named.isEmpty() ? context.tables.all() : context.tables.named(named));
        }
        // Hibernate finds collections by the entities in them, and never by their own tables.
        session.getFactory().getMappingMetamodel().forEachCollectionDescriptor(collection -> {
            List<String> spaces = List.of(collection.getCollectionSpaces());
            if (named.isEmpty() || !Collections.disjoint(named, spaces)) {
                changeAll(context, collection.getCacheAccessStrategy());
                changeTables(context, spaces);
            }
        });
    }

    /** Null if the session does not use this cache. */
    private static @Nullable SessionContext writing(SharedSessionContractImplementor session) {
        if (!(session.getCacheTransactionSynchronization() instanceof SessionContext)) {
            return null;
        }
        SessionContext context = SessionContext.of(session);
        context.transaction.writes();
        return context;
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
