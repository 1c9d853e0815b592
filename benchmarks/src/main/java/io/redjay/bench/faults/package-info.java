/** What a caller sees while Redis fails, for Redjay and for Redisson. This package breaks servers through the testkit. */
@NullMarked
package io.redjay.bench.faults;

import org.jspecify.annotations.NullMarked;
