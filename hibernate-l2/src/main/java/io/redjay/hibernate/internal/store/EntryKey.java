package io.redjay.hibernate.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * What Hibernate finds an entry by.
 *
 * @param id immutable, and equal wherever the database would call two ids equal
 */
public record EntryKey(@Nullable String tenant, Object id) {}
