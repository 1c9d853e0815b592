package io.redjay.internal.settings;

import io.redjay.spi.CredentialsProvider;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/** The settings whose value is an object of the application's: given as it is, or made from the name of a class. */
record UserObjects(Scope manager, ClassLoader loader) {
    static boolean isOne(Object value) {
        return value instanceof CredentialsProvider || isTls(value);
    }

    static boolean fits(Object value, Setting<?> setting) {
        return (setting.equals(Setting.CREDENTIALS_PROVIDER) && value instanceof CredentialsProvider)
                || (setting.equals(Setting.TLS_CONTEXT) && isTls(value));
    }

    private static boolean isTls(Object value) {
        return value instanceof SSLContext || value instanceof Supplier;
    }

    Optional<CredentialsProvider> credentialsProvider() {
        return manager.instance(Setting.CREDENTIALS_PROVIDER)
                .map(CredentialsProvider.class::cast)
                .or(() ->
                        manager.get(Setting.CREDENTIALS_PROVIDER).map(name -> create(name, CredentialsProvider.class)));
    }

    /** A supplier that is given as an object is asked for each connection, so that it can renew its certificates. */
    Optional<Supplier<SSLContext>> tlsContext() {
        Object given = manager.instance(Setting.TLS_CONTEXT).orElse(null);
        if (given instanceof Supplier<?> supplier) {
            supplied(supplier);
            return Optional.of(() -> (SSLContext) supplier.get());
        }
        return Optional.ofNullable((SSLContext) given)
                .or(() -> manager.get(Setting.TLS_CONTEXT).map(name -> supplied(create(name, Supplier.class))))
                .map(context -> () -> context);
    }

    private static SSLContext supplied(Supplier<?> supplier) {
        Object supplied;
        try {
            supplied = supplier.get();
        } catch (RuntimeException e) {
            throw new Refusal("the class's get() threw " + e);
        }
        if (supplied instanceof SSLContext context) {
            return context;
        }
        throw new Refusal("the class's get() must return an SSLContext");
    }

    private <T> T create(String className, Class<T> type) {
        try {
            Class<?> found = Class.forName(className, false, loader);
            if (!type.isAssignableFrom(found)) {
                throw new Refusal("the class must implement " + type.getName());
            }
            return found.asSubclass(type).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new Refusal("no such class on the manager's class path; a nested class is written Outer$Inner");
        } catch (InvocationTargetException e) {
            throw new Refusal("the class's constructor threw " + e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new Refusal("the class must be public, with a public constructor that takes no arguments"
                    + " (in a module, in an exported package)");
        }
    }
}
