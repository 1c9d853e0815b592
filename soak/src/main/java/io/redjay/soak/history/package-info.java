/** What a run records, and its text form. This package touches nothing but files. */
@NullMarked
package io.redjay.soak.history;

import org.jspecify.annotations.NullMarked;
