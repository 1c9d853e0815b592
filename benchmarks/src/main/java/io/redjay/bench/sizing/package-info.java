/**
 * The sizing calculator, which needs no server, and its check against real clients on a testkit cluster. It takes the
 * grammar of sizes and durations, the size of a string and the heartbeat's period from the provider's internals.
 */
@NullMarked
package io.redjay.bench.sizing;

import org.jspecify.annotations.NullMarked;
