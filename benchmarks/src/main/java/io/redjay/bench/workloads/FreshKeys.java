package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Calls that each use up an entry. Unused ones are stored between the bursts, which are short enough not to run out. */
final class FreshKeys implements Workload {
    private static final Duration LONGEST_BURST = Duration.ofMillis(200);

    /** More than a caller can use in a burst, at a round trip each. */
    private static final int PER_CALLER = 20_000;

    private static final int MOST_AHEAD = 10 * PER_CALLER;

    private final Dataset<String, String> data;
    private final Consumer<Map<String, String>> store;
    private final Use use;
    private final int ahead;
    private final AtomicLong next = new AtomicLong();
    private long stored;
    private Predicate<String> isLeft = key -> false;

    interface Use {
        /** Throws if the result does not show that the key held this value. */
        void of(String key, String value);
    }

    FreshKeys(Stage stage, Dataset<String, String> data, Consumer<Map<String, String>> store, Use use) {
        this.data = data;
        this.store = store;
        this.use = use;
        this.ahead = Math.min(MOST_AHEAD, stage.threads() * PER_CALLER);
    }

    /** For calls that remove their entry: has that checked after each burst. */
    FreshKeys removing(Predicate<String> isPresent) {
        isLeft = isPresent;
        return this;
    }

    @Override
    public void afterBurst() {
        check(!isLeft.test(Dataset.newKey(next.get() - 1)), "a removed entry is still there");
    }

    @Override
    public Operation operation(int thread) {
        return n -> {
            long index = next.getAndIncrement();
            check(index < stored, "a burst used up the keys that were stored for it");
            use.of(Dataset.newKey(index), data.value(index));
            return use;
        };
    }

    @Override
    public void beforeBurst() {
        for (; stored < next.get() + ahead; stored += Dataset.BATCH) {
            store.accept(data.entries(stored, stored + Dataset.BATCH));
        }
    }

    @Override
    public Optional<Duration> longestBurst() {
        return Optional.of(LONGEST_BURST);
    }
}
