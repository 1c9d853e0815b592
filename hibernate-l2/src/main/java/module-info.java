/** A second-level cache for Hibernate, chosen by {@code hibernate.cache.region.factory_class=redjay}. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module io.redjay.hibernate {
    requires transitive org.hibernate.orm.core;
    requires io.redjay;
    requires jakarta.persistence;
    requires java.sql;
    requires org.slf4j;

    exports io.redjay.hibernate;

    // The provider reads the Lua files there.
    opens io.redjay.hibernate.internal.store to
            io.redjay;

    provides org.hibernate.boot.registry.selector.StrategyRegistrationProvider with
            io.redjay.hibernate.internal.boot.Registration;
    provides org.hibernate.integrator.spi.Integrator with
            io.redjay.hibernate.internal.boot.Registration;
    provides org.hibernate.service.spi.ServiceContributor with
            io.redjay.hibernate.internal.boot.Registration;
}
