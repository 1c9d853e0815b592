package io.redjay.bench.sizing;

import java.time.Duration;

/**
 * What becomes of a key in the long run if neither a near cache nor the tracking table lacks room. Rates are per second.
 *
 * @param reads by one client
 * @param keepingWrites one client's writes that keep its copy, while it has one: the first after each read
 * @param fleetWrites by all clients
 * @param held the chance that a given client has a copy
 * @param present the chance that Redis has the entry
 * @param loads by all clients
 * @param expiries those of one client's copies
 */
record KeyLife(
        Popularity popularity,
        double reads,
        double keepingWrites,
        double fleetWrites,
        double held,
        double present,
        double loads,
        double expiries) {

    static KeyLife of(Popularity popularity, Demand demand, Entries entries) {
        double reads = demand.reads() * popularity.share();
        double writes = demand.writes() * popularity.share();
        double small = entries.isLarge() ? 0 : writes;
        double fleetWrites = writes * demand.clients();
        Duration ttl = demand.ttl();
        if (ttl == null) {
            double keeping = small / (1 + small / (reads + fleetWrites));
            // A copy is there if the client's own read came later than the last write that drops one.
            double held = reads / (reads + fleetWrites - keeping);
            return new KeyLife(popularity, reads, keeping, fleetWrites, held, 1, 0, 0);
        }

        // A cycle begins when the entry is stored. It ends with the next write, or with the first request after expiry.
        double life = ttl.toMillis() / 1e3;
        double fleetRequests = reads * demand.clients() + fleetWrites;
        double expires = Math.exp(-fleetWrites * life);
        double timePresent = meanWait(fleetWrites, life);
        double timeUnread = meanWait(fleetWrites + reads, life);
        double cycle = timePresent + expires / fleetRequests;
        // The client begins a cycle with a copy if it was the loader, or wrote what it had read or loaded in the last.
        double loads = expires * reads / fleetRequests;
        double loadedHere = entries.isLarge() ? 0 : loads;
        double timeWanted = timePresent - timeUnread * (1 - loadedHere);
        double beginsHeld = loadedHere + small * timeWanted;
        double timeHeld = timePresent - timeUnread * (1 - beginsHeld);
        return new KeyLife(
                popularity,
                reads,
                timeHeld > 0 ? small * timeWanted / timeHeld : 0,
                fleetWrites,
                Math.max(timeHeld / cycle, Double.MIN_NORMAL),
                timePresent / cycle,
                loads * demand.clients() / cycle,
                expires * (1 - (1 - beginsHeld) * Math.exp(-reads * life)) / cycle);
    }

    /** The mean time until an event of this rate, or until the limit if that comes first. */
    private static double meanWait(double rate, double limit) {
        return rate == 0 ? limit : -Math.expm1(-rate * limit) / rate;
    }
}
