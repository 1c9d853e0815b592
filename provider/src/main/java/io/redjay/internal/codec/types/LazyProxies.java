package io.redjay.internal.codec.types;

/**
 * Recognises Hibernate's lazy objects, by name. One that was never loaded serializes without complaint, and then
 * throws at whoever reads it from the cache.
 */
public final class LazyProxies {
    private static final String COLLECTION = "org.hibernate.collection.spi.AbstractPersistentCollection";
    /** What a proxy replaces itself with when it has nothing loaded. A loaded one gives its entity. */
    private static final String UNLOADED_PROXY = "org.hibernate.proxy.AbstractSerializableProxy";

    private LazyProxies() {}

    /** Returns whether instances of the class may be unloaded. */
    static boolean isLazyType(Class<?> type) {
        return inherits(type, COLLECTION) || inherits(type, UNLOADED_PROXY);
    }

    /** Returns whether an instance of a {@linkplain Layout#isLazy lazy type} has its data. */
    public static boolean isLoaded(Object lazy) throws ReflectiveOperationException {
        return inherits(lazy.getClass(), COLLECTION)
                && (Boolean) lazy.getClass().getMethod("wasInitialized").invoke(lazy);
    }

    /** Returns whether an instance of {@code type} is serialized as an instance of the named class. */
    static boolean isReplacedBy(Class<?> type, String className) {
        return type.getName().contains("$HibernateProxy") && className.startsWith("org.hibernate.proxy.");
    }

    private static boolean inherits(Class<?> type, String name) {
        return type.getName().equals(name) || (type.getSuperclass() != null && inherits(type.getSuperclass(), name));
    }
}
