/** What an application implements to choose the bytes of its keys and values, and to sign in. Touches only the JDK. */
@NullMarked
package io.redjay.spi;

import org.jspecify.annotations.NullMarked;
