/** Times a workload inside one JVM. Knows no cache and no other package. */
@NullMarked
package io.redjay.bench.measure;

import org.jspecify.annotations.NullMarked;
