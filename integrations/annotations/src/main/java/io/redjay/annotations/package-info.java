/** The key of an annotated method in CDI and Guice. */
@NullMarked
package io.redjay.annotations;

import org.jspecify.annotations.NullMarked;
