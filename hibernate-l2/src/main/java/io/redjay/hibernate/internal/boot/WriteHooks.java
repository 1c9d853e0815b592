package io.redjay.hibernate.internal.boot;

import io.redjay.hibernate.internal.access.UnreportedWrites;
import java.util.Map;
import java.util.function.BiFunction;
import org.hibernate.boot.registry.StandardServiceInitiator;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.engine.jdbc.internal.JdbcServicesImpl;
import org.hibernate.engine.jdbc.mutation.internal.MutationExecutorServiceInitiator;
import org.hibernate.engine.jdbc.mutation.spi.MutationExecutorService;
import org.hibernate.engine.jdbc.spi.JdbcServices;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PostLoadEventListener;
import org.hibernate.service.Service;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.service.spi.ServiceRegistryImplementor;
import org.hibernate.sql.exec.spi.JdbcMutationExecutor;

/** Wraps the two services through which a session's writes pass, and listens to its loads, to learn of {@link UnreportedWrites}. */
final class WriteHooks {
    private WriteHooks() {}

    static void addTo(StandardServiceRegistryBuilder registry) {
        registry.addInitiator(new Initiator<>(JdbcServices.class, (settings, services) -> new Statements()));
        registry.addInitiator(new Initiator<>(MutationExecutorService.class, (settings, services) -> {
            MutationExecutorService usual =
                    MutationExecutorServiceInitiator.INSTANCE.initiateService(settings, services);
            return (batchKey, write, session) -> {
                UnreportedWrites.ofRows(session, write);
                return usual.createExecutor(batchKey, write, session);
            };
        }));
    }

    static void addTo(SessionFactoryImplementor factory) {
        PostLoadEventListener listener = UnreportedWrites::ofLockMode;
        factory.getServiceRegistry()
                .requireService(EventListenerRegistry.class)
                .getEventListenerGroup(EventType.POST_LOAD)
                .appendListener(listener);
    }

    static boolean areIn(ServiceRegistry services) {
        return services.getService(JdbcServices.class) instanceof Statements;
    }

    private static final class Statements extends JdbcServicesImpl {
        @Override
        public JdbcMutationExecutor getJdbcMutationExecutor() {
            JdbcMutationExecutor usual = super.getJdbcMutationExecutor();
            return (statement, bindings, preparer, check, context) -> {
                UnreportedWrites.ofStatement(context.getSession(), statement.getAffectedTableNames());
                return usual.execute(statement, bindings, preparer, check, context);
            };
        }
    }

    private record Initiator<S extends Service>(
            Class<S> role, BiFunction<Map<String, Object>, ServiceRegistryImplementor, S> maker)
            implements StandardServiceInitiator<S> {
        @Override
        public Class<S> getServiceInitiated() {
            return role;
        }

        @Override
        public S initiateService(Map<String, Object> settings, ServiceRegistryImplementor services) {
            return maker.apply(settings, services);
        }
    }
}
