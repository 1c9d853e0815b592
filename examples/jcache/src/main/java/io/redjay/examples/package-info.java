/**
 * Two applications that share a cache. Start with {@link io.redjay.examples.Catalog}, which is all the set-up there
 * is, then {@link io.redjay.examples.Tour}. Uses Redjay through {@code javax.cache} only.
 */
@NullMarked
package io.redjay.examples;

import org.jspecify.annotations.NullMarked;
