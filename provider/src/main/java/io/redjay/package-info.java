/** Redjay's API: the JCache provider, and what it offers beyond the standard. */
@NullMarked
package io.redjay;

import org.jspecify.annotations.NullMarked;
