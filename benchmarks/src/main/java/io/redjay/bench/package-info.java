/** The benchmark command, its worker JVM and the list of rows. May use every package below it. */
@NullMarked
package io.redjay.bench;

import org.jspecify.annotations.NullMarked;
