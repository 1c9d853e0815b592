package io.redjay.internal.jcache;

import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.cache.CacheException;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** The MBeans of one cache or manager on the platform's server, with names as JCache gives them. */
final class MBeans implements AutoCloseable {
    private final String properties;
    private final Map<String, ObjectName> registered = new HashMap<>();

    MBeans(URI manager) {
        properties = ",CacheManager=" + safe(manager.toString());
    }

    MBeans(URI manager, String cacheName) {
        properties = ",CacheManager=" + safe(manager.toString()) + ",Cache=" + safe(cacheName);
    }

    <T> void show(boolean shown, String type, T bean, Class<T> contract) {
        if (!shown) {
            hide(type);
        } else if (!registered.containsKey(type)) {
            registered.put(
                    type, register("javax.cache:type=" + type + properties, new StandardMBean(bean, contract, true)));
        }
    }

    <R extends Record> void showMetrics(Class<R> type, Supplier<R> snapshots) {
        String name = type.getSimpleName();
        registered.put(name, register("io.redjay:type=" + name + properties, new MetricsBean<>(type, snapshots)));
    }

    @Override
    public void close() {
        List.copyOf(registered.keySet()).forEach(this::hide);
    }

    /** Two class loaders may use one URI, and two cache names may be the same once they are made safe. */
    private static ObjectName register(String name, DynamicMBean bean) {
        for (int instance = 1; ; instance++) {
            try {
                ObjectName free = new ObjectName(instance == 1 ? name : name + ",Instance=" + instance);
                return ManagementFactory.getPlatformMBeanServer()
                        .registerMBean(bean, free)
                        .getObjectName();
            } catch (InstanceAlreadyExistsException taken) {
                // The next number may be free.
            } catch (JMException e) {
                throw new CacheException("Could not register the MBean " + name, e);
            }
        }
    }

    private void hide(String type) {
        ObjectName name = registered.remove(type);
        try {
            if (name != null) {
                ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
            }
        } catch (InstanceNotFoundException gone) {
            // Somebody else has done it for us.
        } catch (JMException e) {
            throw new CacheException("Could not unregister the MBean " + name, e);
        }
    }

    /** Tools look for dots in place of the separators. Wildcards and quotes stay text only in a quoted value. */
    private static String safe(String text) {
        String dotted = text.replaceAll("[,:=\n]", ".");
        return dotted.matches("(?s).*[*?\"].*") ? ObjectName.quote(dotted) : dotted;
    }
}
