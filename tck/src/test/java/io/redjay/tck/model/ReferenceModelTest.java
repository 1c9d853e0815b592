package io.redjay.tck.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.RedjayCachingProvider;
import io.redjay.tck.Event;
import io.redjay.tck.SharedCluster;
import io.redjay.testkit.RedisCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Gives Redjay and the reference implementation the same random steps, and compares all that a user can see of each.
 * To explore further, pass {@code -Dmodel.seed} or {@code -Dmodel.steps}.
 */
@Tag("reference")
@ExtendWith(SharedCluster.class)
class ReferenceModelTest {
    private static final long SEED = Long.getLong("model.seed", 107);
    private static final int STEPS = Integer.getInteger("model.steps", 20);

    @AutoClose
    private static CacheManager redjayManager;

    @AutoClose
    private static CacheManager referenceManager;

    @BeforeAll
    static void openManagers(RedisCluster cluster) {
        redjayManager = new RedjayCachingProvider().getCacheManager(cluster.uri(), null);
        referenceManager = Caching.getCachingProvider("org.jsr107.ri.spi.RICachingProvider")
                .getCacheManager();
    }

    static Stream<Setup> setups() {
        return Stream.of(Setup.Policy.values()).flatMap(policy -> Setup.allWith(policy).stream());
    }

    @ParameterizedTest
    @MethodSource("setups")
    void behavesAsTheReferenceDoes(Setup setup) throws Exception {
        // Unlike the record's own hash code, this is the same in every JVM.
        Random random = new Random(SEED << 32 ^ setup.toString().hashCode());
        // A custom policy multiplies the cases.
        int steps = setup.policy() == Setup.Policy.CUSTOM ? 4 * STEPS : STEPS;
        try (Subject reference = new Subject(referenceManager, "reference", setup);
                Subject redjay = new Subject(redjayManager, "model", setup)) {
            for (int number = 0; number < steps; number++) {
                Step step = Steps.draw(random);
                Allowances allowances = new Allowances(setup, step, reference.presentKeys());
                if (!allowances.isUndecided()) {
                    Outcome expected = allowances.applyTo(reference.perform(step));
                    List<Event> expiries = reference.sweepExpired();
                    assertThat(withExpiries(redjay, redjay.perform(step), expiries.size()))
                            .as("step %d of seed %d: %s", number, SEED, allowances)
                            .isEqualTo(followedBy(expected, expiries));
                }
            }
            assertThat(redjay.presentKeys()).isEqualTo(reference.presentKeys());
        }
    }

    /** Only expiries may arrive after the call has returned. */
    private static Outcome withExpiries(Subject redjay, Outcome outcome, int count) {
        int arrived = (int) outcome.events().stream().filter(Event::isExpiry).count();
        List<Event> late = redjay.awaitEvents(count - arrived);
        assertThat(late).as("events after the call").allMatch(Event::isExpiry);
        return followedBy(outcome, late);
    }

    private static Outcome followedBy(Outcome outcome, List<Event> later) {
        List<Event> events = new ArrayList<>(outcome.events());
        events.addAll(later);
        return outcome.withEvents(Subject.byKey(events));
    }
}
