/** Hibernate on PostgreSQL, where only the second-level cache differs. May use {@code measure} and {@code contenders}. */
@NullMarked
package io.redjay.bench.hibernate;

import org.jspecify.annotations.NullMarked;
