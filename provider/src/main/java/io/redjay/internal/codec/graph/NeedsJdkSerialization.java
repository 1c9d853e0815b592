package io.redjay.internal.codec.graph;

/** Ends the writing of a graph that holds something only JDK serialization can keep. */
@SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, no cause and no state.
final class NeedsJdkSerialization extends RuntimeException {
    static final NeedsJdkSerialization SIGNAL = new NeedsJdkSerialization();

    private NeedsJdkSerialization() {
        super(null, null, false, false);
    }
}
