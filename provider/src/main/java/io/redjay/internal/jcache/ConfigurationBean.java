package io.redjay.internal.jcache;

import java.util.function.Supplier;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.management.CacheMXBean;

/** Shows a cache's configuration over JMX. */
final class ConfigurationBean implements CacheMXBean {
    private final Supplier<CompleteConfiguration<?, ?>> current;

    ConfigurationBean(Supplier<CompleteConfiguration<?, ?>> current) {
        this.current = current;
    }

    @Override
    public String getKeyType() {
        return current.get().getKeyType().getName();
    }

    @Override
    public String getValueType() {
        return current.get().getValueType().getName();
    }

    @Override
    public boolean isReadThrough() {
        return current.get().isReadThrough();
    }

    @Override
    public boolean isWriteThrough() {
        return current.get().isWriteThrough();
    }

    @Override
    public boolean isStoreByValue() {
        return current.get().isStoreByValue();
    }

    @Override
    public boolean isStatisticsEnabled() {
        return current.get().isStatisticsEnabled();
    }

    @Override
    public boolean isManagementEnabled() {
        return current.get().isManagementEnabled();
    }
}
