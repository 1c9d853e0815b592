package io.redjay.hibernate.internal.boot;

import static java.util.Objects.requireNonNull;

import io.redjay.hibernate.internal.access.Mapping;
import io.redjay.hibernate.internal.store.Digests;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.cache.CacheException;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.IndexedCollection;
import org.hibernate.mapping.OneToMany;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Selectable;
import org.hibernate.mapping.SimpleValue;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.ToOne;
import org.hibernate.mapping.Value;
import org.jspecify.annotations.Nullable;

/** Reads from the boot model what decides the meaning of a cached value. */
final class Mappings {
    private static final String TENANT_FILTER = "_tenantId";

    private final Map<String, Mapping> byRole = new TreeMap<>();
    private final boolean separateTenants;
    private final boolean anyTenants;

    Mappings(Metadata metadata, SessionFactoryOptions options) {
        separateTenants = options.isMultiTenancyEnabled();
        anyTenants = separateTenants
                || options.getCurrentTenantIdentifierResolver() != null
                || metadata.getFilterDefinition(TENANT_FILTER) != null;
        for (PersistentClass entity : metadata.getEntityBindings()) {
            if (entity.getSuperclass() == null) {
                String text = entity.getSubclassClosure().stream()
                        .map(Mappings::describe)
                        .sorted()
                        .collect(Collectors.joining("\n"));
                add(entity.getEntityName(), text, options, entity, entity.getTable());
            }
        }
        for (Collection collection : metadata.getCollectionBindings()) {
            add(
                    collection.getRole(),
                    describe(collection),
                    options,
                    collection.getOwner().getRootClass(),
                    collection.getCollectionTable());
        }
    }

    Mapping of(String role) {
        return requireNonNull(byRole.get(role), role);
    }

    /** A query may select anything. */
    long fingerprintOfAll() {
        StringJoiner all = new StringJoiner("\n");
        byRole.forEach((role, mapping) -> all.add(role + " " + mapping.fingerprint()));
        return Digests.fingerprint(all.toString());
    }

    private void add(String role, String text, SessionFactoryOptions options, PersistentClass owner, Table table) {
        String layout = org.hibernate.Version.getVersionString() + " " + options.isStructuredCacheEntriesEnabled();
        byRole.put(role, new Mapping(Digests.fingerprint(layout + "\n" + text), tenancy(owner, table)));
    }

    private Mapping.Tenancy tenancy(PersistentClass owner, Table table) {
        boolean discriminated =
                Stream.of(owner.getFilters().toArray()).map(Mappings::nameOf).anyMatch(TENANT_FILTER::equals);
        // A table that names its schema is the same one whichever schema a tenant's connection has.
        boolean separate = separateTenants && table.getSchema() == null && table.getCatalog() == null;
        if (discriminated || separate) {
            return Mapping.Tenancy.OWN_ROWS;
        }
        return anyTenants ? Mapping.Tenancy.SHARED_ROWS : Mapping.Tenancy.NONE;
    }

    /** The class of a filter is in another package in each line of Hibernate. */
    private static Object nameOf(Object filter) {
        try {
            return filter.getClass().getMethod("getName").invoke(filter);
        } catch (ReflectiveOperationException e) {
            throw new CacheException("This version of Hibernate is not supported. Use 6.6 or 7.4.", e);
        }
    }

    private static String describe(PersistentClass entity) {
        return words(
                entity.getEntityName(),
                entity.getTable().getName(),
                entity.getDiscriminatorValue(),
                entity.getWhere(),
                entity.getRootClass().isLazyPropertiesCacheable(),
                describe(entity.getIdentifier()),
                describe(entity.getPropertyClosure()));
    }

    private static String describe(Collection collection) {
        return words(
                collection.getClass().getSimpleName(),
                collection.getCollectionTable().getName(),
                collection.getWhere(),
                collection.getManyToManyWhere(),
                collection.getOrderBy(),
                collection.getManyToManyOrdering(),
                describe(collection.getKey()),
                collection instanceof IndexedCollection indexed ? describe(indexed.getIndex()) : null,
                describe(collection.getElement()));
    }

    private static String describe(List<Property> properties) {
        return words(properties.stream()
                .map(property -> property.getName() + ":" + property.isLazy() + describe(property.getValue()))
                .toArray());
    }

    private static String describe(Value value) {
        if (value instanceof Component component) {
            return words(component.getComponentClassName(), describe(component.getProperties()));
        } else if (value instanceof Collection collection) {
            return words(collection.getRole());
        } else if (value instanceof OneToMany elements) {
            return words(elements.getReferencedEntityName());
        }
        Object converter = value instanceof SimpleValue simple && simple.getJpaAttributeConverterDescriptor() != null
                ? simple.getJpaAttributeConverterDescriptor().getAttributeConverterClass()
                : null;
        return words(
                value instanceof ToOne toOne
                        ? toOne.getReferencedEntityName()
                        : value.getType().getReturnedClass(),
                converter,
                words(value.getSelectables().stream().map(Mappings::describe).toArray()));
    }

    private static String describe(Selectable column) {
        return words(column.getText(), column.getCustomReadExpression());
    }

    private static String words(@Nullable Object... words) {
        return Arrays.toString(words);
    }
}
