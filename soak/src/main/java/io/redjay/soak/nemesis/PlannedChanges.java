package io.redjay.soak.nemesis;

import static io.redjay.soak.nemesis.Scene.letRun;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.soak.history.Key;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import io.redjay.testkit.RedisServer;
import io.redjay.testkit.SlotMigration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** What an operator does to a healthy cluster. None of it excuses an error, a miss or a lost write. */
final class PlannedChanges {
    private static final int KEYS_MOVED = 5;

    /** Long enough for a near copy that should have been dropped to be found out. */
    private static final Duration AFTERMATH = Duration.ofMillis(700);

    private PlannedChanges() {}

    static void failOver(Scene scene) {
        scene.cluster.failOver(scene.primary);
        end(scene, scene.keys);
    }

    /** Leaves some slots half-way for a while, first with their keys on the source and then on the target. */
    static void reshard(Scene scene) {
        // To the primary with the fewest keys, so that a long run does not drift to one shard.
        RedisServer target = scene.cluster.primaries().stream()
                .filter(other -> !other.equals(scene.primary))
                .min(Comparator.comparingInt(
                        other -> Scene.keysOf(scene.cluster, other).size()))
                .orElseThrow();
        List<Key> keys = someKeys(scene);
        List<SlotMigration> migrations = new ArrayList<>();
        keys.forEach(key -> migrations.add(scene.cluster.beginMigration(Scene.slotOf(key), target)));
        letRun(scene.between(0, 600));
        for (int i = 0; i < keys.size(); i++) {
            migrations.get(i).moveKeys(keys.get(i).inRedis().getBytes(UTF_8));
        }
        letRun(scene.between(0, 600));
        migrations.forEach(SlotMigration::finish);
        end(scene, Set.copyOf(keys));
    }

    static void addAndRemoveShard(Scene scene) {
        List<Key> keys = someKeys(scene);
        List<Integer> slots = keys.stream().map(Scene::slotOf).toList();
        RedisServer added = scene.cluster.addPrimary();
        scene.cluster.moveSlots(slots, added);
        letRun(AFTERMATH);
        scene.cluster.moveSlots(slots, scene.primary);
        // An operator empties a node with one command, and removes it with another.
        letRun(AFTERMATH);
        scene.cluster.removeShard(added);
        end(scene, Set.copyOf(keys));
    }

    private static List<Key> someKeys(Scene scene) {
        List<Key> keys = new ArrayList<>(Key.ALL);
        Collections.shuffle(keys, scene.random);
        return keys.stream().filter(scene.keys::contains).limit(KEYS_MOVED).toList();
    }

    private static void end(Scene scene, Set<Key> moved) {
        letRun(AFTERMATH);
        scene.note(Kind.MOVE, scene.start, scene.now(), Window.EVERY_JVM, moved);
        scene.noteForAll(Kind.PLANNED, scene.start);
    }
}
