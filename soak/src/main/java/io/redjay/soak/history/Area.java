package io.redjay.soak.history;

import java.util.Locale;

/** The caches. Each has few keys, so that calls collide, and each invites another kind of mistake. */
public enum Area {
    /** Every call there is. */
    MIXED(6),
    /** Changed only by reading and writing at once, so that each value has one lawful successor. */
    COUNTERS(3),
    /** Read by a thread that does nothing else, and so goes on hitting while the others wait for a silent server. */
    WATCHED(9),
    /** Slow to decode, which widens the gap between a reply and its near copy. */
    SLOW(4),
    /** Values that travel on another connection than the invalidations. */
    LARGE(3),
    EXPIRING(9),
    LOADING(6),
    LISTENED(4),
    /** With {@code on-failure = degrade}, and only plain writes. */
    DEGRADING(9);

    final int keys;

    Area(int keys) {
        this.keys = keys;
    }

    public String cacheName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
