/** A shop on Hibernate: a back office in one JVM, a storefront in another, and one database. */
@NullMarked
package io.redjay.examples.shop;

import org.jspecify.annotations.NullMarked;
