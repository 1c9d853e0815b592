package io.redjay.bench.study;

import io.redjay.bench.run.Referee.Schedule;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar of the turns taken. It is drawn on a new line each time, so that it mixes with other output and suits a log. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 72;
    private static final int MILLIS_BETWEEN_LINES = 5_000;

    /** The set-up, the paced stretch and the end. */
    private static final int TURNS_BESIDE_ROUNDS = 3;

    private final ProgressBar bar;
    private final long turnsEach;
    private long entered;

    /** {@code entrants} counts the contenders of all rows. */
    Progress(long entrants, Schedule schedule) {
        turnsEach = (long) schedule.rounds() + TURNS_BESIDE_ROUNDS;
        bar = new ProgressBarBuilder()
                .setInitialMax(entrants * turnsEach)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(MILLIS_BETWEEN_LINES)
                .setConsumer(new DelegatingProgressBarConsumer(System.err::println, WIDTH))
                .build();
    }

    void turnBegins() {
        bar.step();
    }

    /** Makes up for the turns that were not taken. */
    void rowEnded(int entrants) {
        entered += entrants;
        bar.stepTo(entered * turnsEach);
    }

    @Override
    public void close() {
        bar.close();
    }
}
