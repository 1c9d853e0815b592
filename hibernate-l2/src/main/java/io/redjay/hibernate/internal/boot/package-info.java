/** How Hibernate finds the cache, and what the cache learns of the application at start. May touch access and store. */
@NullMarked
package io.redjay.hibernate.internal.boot;

import org.jspecify.annotations.NullMarked;
