/** What the JCache annotations do, for any container. Uses only Redjay's API, and is no part of it. */
@NullMarked
package io.redjay.annotations.internal;

import org.jspecify.annotations.NullMarked;
