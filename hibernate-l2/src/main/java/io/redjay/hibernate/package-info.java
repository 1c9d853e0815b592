/** Redjay as Hibernate's second-level cache. */
@NullMarked
package io.redjay.hibernate;

import org.jspecify.annotations.NullMarked;
