package io.redjay.hibernate.internal.access;

import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.List;
import org.hibernate.cache.CacheException;
import org.hibernate.sql.results.jdbc.internal.CachedJdbcValuesMetadata;
import org.hibernate.type.BasicType;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.hibernate.type.spi.TypeConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A native query's cached result starts with Hibernate's types for its columns, which come back from Redis as copies.
 * Hibernate compares them by identity: it would run the query again, and keep each copy in its registry for good.
 */
final class ColumnTypes {
    private static final ClassValue<Field> ROWS = new ClassValue<>() {
        @Override
        protected Field computeValue(Class<?> result) {
            return field(result, "results");
        }
    };
    private static final Field TYPES = field(CachedJdbcValuesMetadata.class, "types");

    private ColumnTypes() {}

    /** @param result the caller's own copy of what Hibernate has put into a query region */
    static void replaceCopiesIn(Object result, TypeConfiguration originals) {
        if (read(ROWS.get(result.getClass()), result) instanceof List<?> rows
                && !rows.isEmpty()
                && rows.get(0) instanceof CachedJdbcValuesMetadata columns
                && read(TYPES, columns) instanceof BasicType<?>[] types) {
            for (int i = 0; i < types.length; i++) {
                if (types[i] != null) {
                    types[i] = originalOf(types[i], originals);
                }
            }
        }
    }

    private static BasicType<?> originalOf(BasicType<?> copy, TypeConfiguration originals) {
        // Hibernate 6 has no overload for a Class.
        Type type = copy.getJavaType();
        JavaType<?> java = originals.getJavaTypeRegistry().findDescriptor(type);
        JdbcType jdbc = originals
                .getJdbcTypeRegistry()
                .findDescriptor(copy.getJdbcType().getDefaultSqlTypeCode());
        return copy.getValueConverter() == null
                        && java != null
                        && java.getClass() == copy.getJavaTypeDescriptor().getClass()
                        && jdbc != null
                ? originals.getBasicTypeRegistry().resolve(java, jdbc)
                : copy;
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }

    private static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    private static CacheException unsupported(ReflectiveOperationException cause) {
        return new CacheException("This version of Hibernate is not supported. Use 6.6 or 7.4.", cause);
    }
}
