/** Hibernate's cache SPI, each call put in the terms of the store. May touch store. */
@NullMarked
package io.redjay.hibernate.internal.access;

import org.jspecify.annotations.NullMarked;
