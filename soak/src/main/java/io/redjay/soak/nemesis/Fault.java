package io.redjay.soak.nemesis;

import java.util.Locale;
import java.util.function.Consumer;

/** The deck. Each fault starts from a healthy cluster and leaves one. */
public enum Fault {
    SILENCE_ONE_CLIENT(Disruptions::silenceOneClient, false),
    HOLD_ONE_CLIENTS_REPLIES(Disruptions::holdOneClientsReplies, false),
    DROP_REPLIES(Disruptions::dropReplies, false),
    SILENCE_ALL_CLIENTS(Disruptions::silenceAllClients, false),
    KILL_CONNECTIONS(Disruptions::killConnections, false),
    FREEZE_BRIEFLY(Disruptions::freezeBriefly, false),
    PAUSE_CLIENT(Disruptions::pauseClient, false),
    SLOW_NETWORK(Disruptions::slowNetwork, false),
    FLUSH_SCRIPTS(Disruptions::flushScripts, false),
    RESHARD(PlannedChanges::reshard, false),
    ADD_AND_REMOVE_SHARD(PlannedChanges::addAndRemoveShard, false),
    PLANNED_FAILOVER(PlannedChanges::failOver, true),
    KILL_PRIMARY(Crashes::killPrimary, true),
    FREEZE_PRIMARY(Crashes::freezePrimary, true),
    ISOLATE_PRIMARY(Crashes::isolatePrimary, true),
    RESTART_EMPTY(Crashes::restartEmpty, true);

    @SuppressWarnings("ImmutableEnumChecker") // a reference to a static method
    private final Consumer<Scene> script;

    final boolean mayElect;

    Fault(Consumer<Scene> script, boolean mayElect) {
        this.script = script;
        this.mayElect = mayElect;
    }

    void strike(Scene scene) {
        script.accept(scene);
    }

    /** Returns the name in the fault log and on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
