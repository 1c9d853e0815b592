package io.redjay.internal.codec.types;

import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/** The classes that untrusted bytes may not build unless the user names them. */
final class DefaultFilter {
    private static final Set<String> DATA_PACKAGES = Set.of(
            "java.math",
            "java.time",
            "java.time.chrono",
            "java.time.temporal",
            "java.util",
            "java.util.concurrent.atomic");

    private static final Set<String> DATA_CLASSES = Set.of(
            "java.io.File",
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Character",
            "java.lang.Class",
            "java.lang.Double",
            "java.lang.Enum",
            "java.lang.Float",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Number",
            "java.lang.Object",
            "java.lang.Record",
            "java.lang.Short",
            "java.lang.StackTraceElement",
            "java.lang.String",
            "java.lang.String$CaseInsensitiveComparator",
            "java.lang.StringBuffer",
            "java.lang.StringBuilder",
            "java.lang.invoke.SerializedLambda",
            "java.net.Inet4Address",
            "java.net.Inet6Address",
            "java.net.InetAddress",
            "java.net.InetSocketAddress",
            "java.net.URI",
            "java.sql.Date",
            "java.sql.Time",
            "java.sql.Timestamp",
            "java.util.concurrent.ConcurrentHashMap$Segment",
            "java.util.regex.Pattern",
            "sun.util.BuddhistCalendar",
            "sun.util.calendar.ZoneInfo");

    /** Concurrent collections have locks in their serialized form. */
    private static final String LOCKS = "java.util.concurrent.locks";

    /** Libraries whose classes run code, look up names or open connections while they are being built. */
    private static final List<String> GADGET_FAMILIES = List.of(
            "bsh.",
            "ch.qos.logback.",
            "clojure.",
            "com.mchange.",
            "com.sun.syndication.",
            "com.rometools.rome.feed.impl.",
            "com.vaadin.data.util.",
            "com.zaxxer.hikari.",
            "groovy.lang.",
            "groovy.util.",
            "javassist.",
            "javax.el.",
            "jakarta.el.",
            "net.sf.json.",
            "org.apache.bcel.",
            "org.apache.click.",
            "org.apache.commons.beanutils.",
            "org.apache.commons.beanutils2.",
            "org.apache.commons.collections.functors.",
            "org.apache.commons.collections.comparators.TransformingComparator",
            "org.apache.commons.collections.keyvalue.TiedMapEntry",
            "org.apache.commons.collections.map.LazyMap",
            "org.apache.commons.collections4.functors.",
            "org.apache.commons.collections4.comparators.TransformingComparator",
            "org.apache.commons.collections4.keyvalue.TiedMapEntry",
            "org.apache.commons.collections4.map.LazyMap",
            "org.apache.commons.configuration.",
            "org.apache.commons.configuration2.",
            "org.apache.commons.fileupload.",
            "org.apache.el.",
            "org.apache.ibatis.executor.loader.",
            "org.apache.myfaces.",
            "org.apache.naming.",
            "org.apache.tomcat.",
            "org.apache.wicket.util.upload.",
            "org.apache.xalan.",
            "org.apache.xbean.",
            "org.apache.xpath.",
            "org.aspectj.weaver.",
            "org.codehaus.groovy.runtime.",
            "org.hibernate.engine.spi.TypedValue",
            "org.hibernate.property.BasicPropertyAccessor",
            "org.hibernate.property.access.spi.Getter",
            "org.hibernate.tuple.",
            "org.jboss.interceptor.",
            "org.jboss.weld.interceptor.",
            "org.mozilla.javascript.",
            "org.python.",
            "org.springframework.aop.",
            "org.springframework.beans.factory.",
            "org.springframework.core.SerializableTypeWrapper",
            "org.springframework.expression.",
            "org.springframework.jndi.",
            "org.springframework.transaction.");

    private static final List<Class<?>> MACHINERY = List.of(
            AutoCloseable.class,
            ClassLoader.class,
            Executor.class,
            InvocationHandler.class,
            Proxy.class,
            Referenceable.class,
            Thread.class);

    private DefaultFilter() {}

    /** Returns what is wrong with the class, or null. */
    static @Nullable String objection(Class<?> type) {
        if (ClassPolicy.isJdk(type)) {
            return isData(type) ? null : "is not one of the JDK's data types";
        }
        for (Class<?> c = type; c != null; c = c.getSuperclass()) {
            if (GADGET_FAMILIES.stream().anyMatch(c.getName()::startsWith)) {
                return "belongs to a library that is known to run code when it is deserialized";
            }
            if (!Serializable.class.isAssignableFrom(type) && declaresFinalizer(c)) {
                return "has a finalizer, which would act on whatever the bytes put in its fields";
            }
        }
        // An interface has no instances, and some data classes are Serializable and closeable both.
        boolean live = MACHINERY.stream()
                .filter(kind -> kind != AutoCloseable.class || !Serializable.class.isAssignableFrom(type))
                .anyMatch(kind -> kind.isAssignableFrom(type));
        return live && !type.isInterface() ? "is a live resource or a proxy, not data" : null;
    }

    private static boolean declaresFinalizer(Class<?> type) {
        return !ClassPolicy.isJdk(type)
                && Arrays.stream(type.getDeclaredMethods())
                        .anyMatch(method -> method.getName().equals("finalize") && method.getParameterCount() == 0);
    }

    private static boolean isData(Class<?> type) {
        String where = type.getPackageName();
        boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        return type.isInterface()
                || Enum.class.isAssignableFrom(type)
                || DATA_PACKAGES.contains(where)
                || DATA_CLASSES.contains(type.getName())
                || (where.equals("java.util.concurrent") && container)
                || (where.equals(LOCKS) && Serializable.class.isAssignableFrom(type))
                || (Throwable.class.isAssignableFrom(type)
                        && where.startsWith("java.")
                        && !where.startsWith("java.rmi"));
    }
}
