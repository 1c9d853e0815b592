package io.redjay.testkit;

/** Breaks the network between some clients and one server. Faults apply to open connections and to new ones. */
public interface NetworkFaults {

    /** Holds all bytes both ways, and the news of a closed socket too. New connections are accepted, and silent. */
    void silence();

    /** Holds the bytes from server to client, so that commands take effect and their callers do not hear of it. */
    void holdReplies();

    /** Ends {@link #silence} and {@link #holdReplies}, and delivers the held bytes in order. */
    void resume();

    /** Closes the open connections at both ends, and drops their held bytes. Other faults stay. */
    void cutConnections();
}
