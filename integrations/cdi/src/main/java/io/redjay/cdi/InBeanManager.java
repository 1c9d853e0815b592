package io.redjay.cdi;

import io.redjay.annotations.internal.Container;
import io.redjay.annotations.internal.Touched;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import java.util.function.Consumer;
import javax.cache.CacheManager;

record InBeanManager(BeanManager beans) implements Container {
    @Override
    public CacheManager cacheManager() {
        return beans.createInstance().select(CacheManager.class).get();
    }

    /** A class that is no bean is injected all the same: an annotation that names it is reason enough. */
    @Override
    public <T> T instanceOf(Class<T> type) {
        Instance<T> bean = beans.createInstance().select(type);
        return bean.isUnsatisfied()
                ? new Unmanaged<>(beans, type)
                        .newInstance()
                        .produce()
                        .inject()
                        .postConstruct()
                        .get()
                : bean.get();
    }

    @Override
    public void note(Consumer<Touched> touch) {
        Touched touched = new Touched(false);
        touch.accept(touched);
        new TransactionEnd.Pending(touched).schedule(beans.getEvent());
    }
}
