/** What the JCache annotations do, for any container. Uses only Redjay's public API. Applications need nothing here but {@link io.redjay.annotations.MethodKey}. */
@NullMarked
package io.redjay.annotations;

import org.jspecify.annotations.NullMarked;
