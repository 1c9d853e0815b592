package io.redjay.tck.annotations;

import javax.cache.annotation.BeanProvider;

/** The TCK asks for one of these once in a JVM, so it leads to whichever application is being tested. */
public final class TckBeans implements BeanProvider {
    static volatile Application application;

    @Override
    public <T> T getBeanByType(Class<T> type) {
        return application.bean(type);
    }
}
