/** What the JCache annotations and the end of a transaction do, for any container. Uses only Redjay's API, and is no part of it. */
@NullMarked
package io.redjay.annotations.internal;

import org.jspecify.annotations.NullMarked;
