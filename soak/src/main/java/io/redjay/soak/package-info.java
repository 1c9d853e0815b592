/** The soak: client JVMs make random calls while a nemesis breaks their cluster, and a checker judges the history. */
@NullMarked
package io.redjay.soak;

import org.jspecify.annotations.NullMarked;
