package io.redjay.hibernate.internal.boot;

import io.redjay.hibernate.RedjayRegionFactory;
import java.util.List;
import java.util.Objects;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.registry.selector.SimpleStrategyRegistrationImpl;
import org.hibernate.boot.registry.selector.StrategyRegistration;
import org.hibernate.boot.registry.selector.StrategyRegistrationProvider;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.cfg.CacheSettings;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/** What Hibernate finds through {@code META-INF/services}. */
public final class Registration implements StrategyRegistrationProvider, ServiceContributor, Integrator {
    private static final String SHORT_NAME = "redjay";

    @Override
    public Iterable<StrategyRegistration<?>> getStrategyRegistrations() {
        return List.of(
                new SimpleStrategyRegistrationImpl<>(RegionFactory.class, RedjayRegionFactory.class, SHORT_NAME));
    }

    @Override
    public void contribute(StandardServiceRegistryBuilder registry) {
        // Where no factory is named, Hibernate takes the only one that it finds.
        String chosen = Objects.toString(registry.getSettings().get(CacheSettings.CACHE_REGION_FACTORY), SHORT_NAME);
        if (chosen.strip().equals(SHORT_NAME) || chosen.contains(RedjayRegionFactory.class.getName())) {
            WriteHooks.addTo(registry);
        }
    }

    @Override
    public void integrate(Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
        if (factory.getServiceRegistry().getService(RegionFactory.class) instanceof Regions regions) {
            regions.integrate(metadata, factory);
        }
    }

    @Override
    public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry registry) {}
}
