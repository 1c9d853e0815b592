package io.redjay.hibernate.internal.boot;

import io.redjay.hibernate.RedjayRegionFactory;
import java.util.Map;
import java.util.Set;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.cache.CacheException;
import org.hibernate.engine.jdbc.env.spi.ExtractedDatabaseMetaData;
import org.hibernate.engine.jdbc.env.spi.JdbcEnvironment;
import org.hibernate.tool.schema.Action;
import org.hibernate.tool.schema.spi.SchemaManagementToolCoordinator.ActionGrouping;
import org.jspecify.annotations.Nullable;

/** What Hibernate's settings mean for the cache. */
final class Startup {
    private static final Set<Action> KEEPING_ROWS = Set.of(Action.NONE, Action.VALIDATE, Action.UPDATE);

    private Startup() {}

    /** Throws for a set-up in which the cache could be wrong. */
    static void check(SessionFactoryOptions options) {
        if (options.isDirectReferenceCacheEntriesEnabled()) {
            throw new CacheException("hibernate.cache.use_reference_entries asks for live objects, which Redis cannot"
                    + " hold. Remove the setting.");
        }
        if (!WriteHooks.areIn(options.getServiceRegistry())) {
            throw new CacheException("Hibernate has not loaded the services of redjay-hibernate. Name the factory in"
                    + " hibernate.cache.region.factory_class, and if you repackage jars, merge META-INF/services.");
        }
    }

    /**
     * The part of every key that tells this database from others. JVMs that disagreed on it would not invalidate each
     * other, so nothing is guessed.
     */
    static String database(SessionFactoryOptions options, Map<String, Object> settings) {
        String prefix = escape(options.getCacheRegionPrefix());
        Object named = settings.get(RedjayRegionFactory.DATABASE);
        if (named != null) {
            return escape(named.toString().strip()) + "/" + prefix;
        }
        ExtractedDatabaseMetaData found = options.getServiceRegistry()
                .requireService(JdbcEnvironment.class)
                .getExtractedDatabaseMetaData();
        if (options.isMultiTenancyEnabled()
                || (found.getConnectionCatalogName() == null && found.getConnectionSchemaName() == null)) {
            throw new CacheException(
                    "Cache keys hold the database's catalog and schema, which Hibernate has not read from it,"
                            + " or which differ between tenants. Start it when the database is up, or give every JVM the same name for"
                            + " the database in " + RedjayRegionFactory.DATABASE + ".");
        }
        return escape(
                        options.getDefaultCatalog() != null
                                ? options.getDefaultCatalog()
                                : found.getConnectionCatalogName())
                + "/"
                + escape(
                        options.getDefaultSchema() != null
                                ? options.getDefaultSchema()
                                : found.getConnectionSchemaName())
                + "/" + prefix;
    }

    private static String escape(@Nullable String name) {
        return name == null ? "" : name.replace("\\", "\\\\").replace("/", "\\/");
    }

    /**
     * Whether Hibernate makes, empties or fills the tables as it starts, so that nothing cached earlier holds.
     *
     * @param contributors each part of a mapping may have an action of its own
     */
    @SuppressWarnings("removal") // its successor is not in Hibernate 6
    static boolean replacesRows(Set<String> contributors, Map<String, Object> settings) {
        return ActionGrouping.interpret(contributors, settings).stream()
                .anyMatch(grouping -> !KEEPING_ROWS.contains(grouping.getDatabaseAction()));
    }
}
