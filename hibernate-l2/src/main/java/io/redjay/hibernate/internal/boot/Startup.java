package io.redjay.hibernate.internal.boot;

import java.util.Map;
import java.util.Set;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.cache.CacheException;
import org.hibernate.cfg.SchemaToolingSettings;
import org.hibernate.engine.jdbc.env.spi.JdbcEnvironment;
import org.hibernate.tool.schema.Action;
import org.jspecify.annotations.Nullable;

/** What Hibernate's settings mean for the cache. */
final class Startup {
    private static final Set<Action> EMPTYING = Set.of(Action.CREATE, Action.CREATE_DROP, Action.TRUNCATE);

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

    /** The part of every key that tells this database from others. */
    static String database(SessionFactoryOptions options) {
        JdbcEnvironment connection = options.getServiceRegistry().requireService(JdbcEnvironment.class);
        String catalog = name(options.getDefaultCatalog(), connection.getCurrentCatalog());
        String schema = name(options.getDefaultSchema(), connection.getCurrentSchema());
        String prefix = name(options.getCacheRegionPrefix(), null);
        if ((catalog + schema + prefix).isEmpty()) {
            throw new CacheException("Hibernate knows neither the database's catalog nor its schema, so two databases"
                    + " could share cache entries. Name this one in hibernate.cache.region_prefix.");
        }
        return catalog + "/" + schema + "/" + prefix;
    }

    private static String name(@Nullable String setting, @Nullable Identifier found) {
        String name = setting != null ? setting : found != null ? found.getText() : "";
        return name.replace("\\", "\\\\").replace("/", "\\/");
    }

    /** Whether Hibernate empties the database as it starts, so that nothing cached earlier holds. */
    static boolean emptiesDatabase(Map<String, Object> settings) {
        Object jpa = settings.get(SchemaToolingSettings.JAKARTA_HBM2DDL_DATABASE_ACTION);
        return EMPTYING.contains(
                jpa != null
                        ? Action.interpretJpaSetting(jpa)
                        : Action.interpretHbm2ddlSetting(settings.get(SchemaToolingSettings.HBM2DDL_AUTO)));
    }
}
