package io.redjay.bench.sizing;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;

/**
 * Every key's long run once room is limited. Two pressures push copies out, and each is as strong as it must be for
 * things to fit: the near cache evicts the less popular keys, and Redis gives up tracking part of the keys.
 * Its walk to a key to drop starts at the first name in its table, so the same keys go again and again, popular or not.
 */
final class SteadyState {
    /**
     * How sharply W-TinyLFU tells popular keys from others: 1 would be random eviction, and a cache that knew every key's
     * share would have infinity. Chosen by runs.
     */
    private static final double SHARPNESS = 2.4;

    /**
     * It hardly tells apart the keys that each get more than one request in this many. That costs a cache of a few dozen
     * copies much, and most where those keys keep being invalidated and have to win their place again. Fitted.
     */
    private static final double BLUR = 800;

    private static final double BLUR_WITHOUT_INVALIDATIONS = 0.05;

    /** A full cache admits a key only once it has seen it several times, and warms up so much slower. Fitted to runs. */
    private static final double LEARNING = 5;

    /** A push may lie unread this long, and its copy is served meanwhile. That tells on keys that change very often. Fitted. */
    private static final double PUSH_LAG_SECONDS = 0.0007;

    private static final double WARM = 0.9;
    /** Roots are sought among the powers of e up to this one, either way. */
    private static final double RANGE = 100;

    private final List<KeyState> keys;

    private SteadyState(Fleet fleet, List<KeyLife> lives, double marginalShare, double trackable) {
        this.keys = lives.stream()
                .map(life -> KeyState.of(life, fleet.demand(), marginalShare, trackable))
                .toList();
    }

    static SteadyState of(Fleet fleet) {
        Demand demand = fleet.demand();
        List<KeyLife> lives = Popularity.zipf(demand.keys(), demand.skew()).stream()
                .map(popularity -> KeyLife.of(popularity, demand, fleet.entries()))
                .toList();
        double oddsOfDropping = leastPressure(
                odds -> withinBudget(fleet, lives, 1 / (1 + odds)).sum(KeyState::inTable),
                fleet.deployment().trackingRoom());
        return withinBudget(fleet, lives, 1 / (1 + oddsOfDropping));
    }

    private static SteadyState withinBudget(Fleet fleet, List<KeyLife> lives, double trackable) {
        double marginalShare =
                leastPressure(share -> new SteadyState(fleet, lives, share, trackable).sum(KeyState::held), (double)
                        fleet.nearCapacity());
        return new SteadyState(fleet, lives, marginalShare, trackable);
    }

    private static double leastPressure(DoubleUnaryOperator use, double room) {
        return use.applyAsDouble(Math.exp(-RANGE)) <= room
                ? 0
                : root(pressure -> use.applyAsDouble(pressure) / room - 1);
    }

    private static double root(DoubleUnaryOperator function) {
        return Math.exp(new BrentSolver().solve(1000, power -> function.applyAsDouble(Math.exp(power)), -RANGE, RANGE));
    }

    double sum(ToDoubleFunction<KeyState> ofOneKey) {
        double sum = 0;
        for (KeyState key : keys) {
            sum += key.life().popularity().keys() * ofOneKey.applyAsDouble(key);
        }
        return sum;
    }

    KeyState mostPopular() {
        return keys.get(0);
    }

    double hitRate() {
        return sum(key -> key.life().popularity().share() * key.held());
    }

    /** How long a client that starts empty takes to reach nine tenths of its hit rate. */
    double warmUpSeconds() {
        double goal = WARM * hitRate();
        double eager = root(seconds ->
                sum(key -> key.life().popularity().share() * Math.min(key.held(), key.heldIfRoomAfter(seconds))) / goal
                        - 1);
        double copies = sum(KeyState::held);
        if (sum(key -> key.heldIfRoomAfter(eager)) <= copies) {
            return eager;
        }
        double full = root(seconds -> sum(key -> key.heldIfRoomAfter(seconds)) / copies - 1);
        return full + LEARNING * (eager - full);
    }

    boolean overflowsTrackingTable() {
        return mostPopular().trackable() < 1;
    }

    /**
     * One key under both pressures.
     *
     * @param trackable the chance that it is not among those that Redis drops at once
     * @param heldIfRoom the chance that a given client would have a copy if its near cache were endless
     * @param held the chance that it has one
     * @param tracked the chance that Redis thinks so, since nobody tells it of evictions
     * @param inTable the chance that it thinks so of any client
     */
    record KeyState(KeyLife life, double trackable, double heldIfRoom, double held, double tracked, double inTable) {
        static KeyState of(KeyLife life, Demand demand, double marginalShare, double trackable) {
            double reads = life.reads();
            double keeping = life.keepingWrites();
            double othersWrites = life.fleetWrites() * (1 - 1.0 / demand.clients());
            double oddsOfChange = (1 / life.held() - 1) / (1 + othersWrites * PUSH_LAG_SECONDS);
            double heldIfRoom = 1 / (1 + oddsOfChange);
            double blur = BLUR * (1 - life.held() * (1 - BLUR_WITHOUT_INVALIDATIONS));
            double rarity = 1 / life.popularity().share() + blur;
            // Each way of losing a copy adds to the odds against having one.
            double held = 1 / (1 + oddsOfChange + Math.pow(marginalShare * rarity, SHARPNESS));
            // A write to an evicted key reads nothing back, and so ends the tracking.
            double tracked = heldIfRoom - (heldIfRoom - held) * keeping / (reads + life.fleetWrites());
            double inTable = life.present()
                    * demand.clients()
                    * (reads + keeping * held)
                    / (reads * demand.clients() + life.fleetWrites());
            return new KeyState(
                    life,
                    trackable,
                    trackable * heldIfRoom,
                    trackable * held,
                    trackable * tracked,
                    trackable * inTable);
        }

        double heldIfRoomAfter(double seconds) {
            return -heldIfRoom * Math.expm1(-life.reads() * seconds * trackable / heldIfRoom);
        }

        // The rest is for one client, in a second.

        double misses() {
            return life.reads() * (1 - held);
        }

        double readBacks() {
            return life.keepingWrites() * held;
        }

        /** Each start of tracking ends in one push. */
        double pushes() {
            return life.reads() * (1 - tracked) + readBacks();
        }

        double copiesInvalidated() {
            double changes = life.fleetWrites() + life.expiries() / life.held();
            return held / heldIfRoom * trackable * life.held() * changes + (1 - trackable) * life.reads();
        }
    }
}
