package io.redjay.bench.run;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** The Redis that a row runs on, as the {@link Referee} needs it. */
public interface Servers {

    /** It may hold a password: it reaches the contenders through a pipe, and is never printed. */
    URI uri();

    /** How every contender's namespace starts, and so every key. */
    default String namespacePrefix() {
        return "";
    }

    /** Returns once the servers have finished what the last turn left them. */
    void awaitQuiet();

    /** The CPU time of all primaries so far, or empty if they do not tell. */
    Optional<Duration> cpuTime();

    /** Removes what a row has stored, also after a failure. */
    void cleanUp();

    /** One line for a report. */
    String description();
}
