package io.redjay.soak.check;

import static io.redjay.soak.history.Event.ABSENT;
import static io.redjay.soak.history.Event.GARBAGE;
import static io.redjay.soak.history.Event.NOTHING;
import static io.redjay.soak.history.Event.PRESENT;
import static io.redjay.soak.history.Outcome.CRASHED;
import static io.redjay.soak.history.Outcome.DONE;
import static io.redjay.soak.history.Outcome.REFUSED;
import static io.redjay.soak.history.Outcome.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import org.junit.jupiter.api.Test;

/** Each test sets lawful histories beside ones that differ by little. Max-staleness is 400 ms, and the time-out 1 s. */
class CheckerTest {

    private static Story replacedAt1000() {
        return new Story().put(0, 0, 1).put(0, 1_000, 2);
    }

    @Test
    void aReplacedValueMayBeServedOnlyWithinTheBound() {
        replacedAt1000().get(1, 1_400, 1).isLawful();
        replacedAt1000().get(1, 1_402, 1).breaks(Promise.STALENESS);
    }

    @Test
    void theBoundHoldsForAbsenceAndPresenceToo() {
        new Story().put(0, 1_000, 1).get(1, 1_400, ABSENT).isLawful();
        new Story().put(0, 1_000, 1).get(1, 1_402, ABSENT).breaks(Promise.STALENESS);
        new Story()
                .put(0, 0, 1)
                .remove(0, 10)
                .done(1, Call.CONTAINS_KEY, 400, PRESENT, NOTHING)
                .isLawful();
        new Story()
                .put(0, 0, 1)
                .remove(0, 10)
                .done(1, Call.CONTAINS_KEY, 500, PRESENT, NOTHING)
                .breaks(Promise.STALENESS);
    }

    @Test
    void overlappingWritesMayTakeEitherOrderButOnlyOne() {
        new Story().put(0, 0, 1).put(1, 0, 2).get(2, 1_000, 1).isLawful();
        new Story().put(0, 0, 1).put(1, 0, 2).get(2, 1_000, 2).isLawful();
        new Story()
                .put(0, 0, 1)
                .put(1, 0, 2)
                .add(2, Call.GET_AND_PUT, 10, 5_000, DONE, 2, 3)
                .get(2, 1_000, 1)
                .breaks(Promise.STALENESS);
    }

    @Test
    void aJvmMustReadItsOwnWrite() {
        replacedAt1000().get(0, 1_000, 1).isLawful();
        replacedAt1000().get(0, 1_002, 1).breaks(Promise.OWN_WRITES);
        replacedAt1000().put(1, 1_002, 3).get(0, 1_004, 3).isLawful();
        new Story().put(1, 0, 1).remove(0, 10).get(0, 12, 1).breaks(Promise.OWN_WRITES);
        new Story().put(0, 0, 1).get(0, 2, ABSENT).breaks(Promise.OWN_WRITES);
    }

    @Test
    void aFenceEndsWhatWasReplacedBeforeIt() {
        replacedAt1000().fence(1, 999).get(1, 1_010, 1).isLawful();
        replacedAt1000().fence(2, 1_005).get(1, 1_010, 1).isLawful();
        replacedAt1000().fence(1, 1_005).get(1, 1_010, 1).breaks(Promise.FENCE);
    }

    @Test
    void aChangeMustBuildOnTheCurrentValue() {
        replacedAt1000().invoke(1, 1_002, 2, 3).isLawful();
        replacedAt1000().invoke(1, 1_002, 1, 3).breaks(Promise.ATOMICITY);
    }

    @Test
    void twoIncrementsCannotBuildOnOneValue() {
        new Story().put(0, 0, 1).invoke(1, 10, 1, 2).invoke(2, 10, 2, 3).isLawful();
        new Story().put(0, 0, 1).invoke(1, 10, 1, 2).invoke(2, 10, 1, 3).breaks(Promise.ATOMICITY);
    }

    @Test
    void eachAbsenceLetsOneCreationSucceed() {
        twoCreations().remove(2, 10).isLawful();
        twoCreations().breaks(Promise.ATOMICITY);
    }

    private static Story twoCreations() {
        return new Story().done(0, Call.PUT_IF_ABSENT, 10, ABSENT, 1).done(1, Call.PUT_IF_ABSENT, 10, ABSENT, 2);
    }

    @Test
    void aComparisonWithTheCurrentValueMustSucceed() {
        replacedAt1000()
                .add(1, Call.REPLACE_IF_EQUAL, 1_000, 1_001, REFUSED, 1, 3)
                .isLawful();
        new Story()
                .put(0, 0, 1)
                .add(1, Call.REPLACE_IF_EQUAL, 10, 11, REFUSED, 1, 3)
                .invoke(0, 20, 1, 2)
                .breaks(Promise.ATOMICITY);
    }

    @Test
    void aWriteWithAnUnknownOutcomeMayBeAppliedLateOrNever() {
        unknownPut().get(1, 5_000, 1).isLawful();
        unknownPut().get(1, 5_000, 2).isLawful();
        unknownPut().put(0, 200, 3).get(1, 5_000, 2).isLawful();
        unknownPut().get(1, 500, 2).get(1, 5_000, 1).breaks(Promise.STALENESS);
    }

    @Test
    void anUnknownRemovalExplainsNoMissLongAfterItsFault() {
        new Story()
                .failed(0, Call.REMOVE, 0, NOTHING, ABSENT)
                .put(0, 500, 1)
                .get(1, 9_000, ABSENT)
                .isLawful();
        new Story()
                .failed(0, Call.REMOVE, 0, NOTHING, ABSENT)
                .put(0, 5_000, 1)
                .get(1, 9_000, ABSENT)
                .breaks(Promise.STALENESS);
    }

    private static Story unknownPut() {
        return new Story().put(0, 0, 1).failed(0, Call.PUT, 100, NOTHING, 2);
    }

    @Test
    void anUnknownIncrementCountsOnceItIsSeen() {
        unknownIncrement().invoke(1, 100, 1, 3).isLawful();
        unknownIncrement().invoke(1, 100, 2, 3).isLawful();
        unknownIncrement().invoke(1, 100, 1, 3).get(2, 102, 2).breaks(Promise.ATOMICITY);
    }

    private static Story unknownIncrement() {
        return new Story().put(0, 0, 1).failed(0, Call.INVOKE, 100, 1, 2);
    }

    @Test
    void aWriteCannotBeAppliedTwice() {
        slowPutThatWasReplaced().invoke(1, 600, 2, 3).isLawful();
        slowPutThatWasReplaced().invoke(1, 600, 1, 3).breaks(Promise.ATOMICITY);
        new Story()
                .put(0, 0, 1)
                .add(0, Call.INVOKE, 10, 500, REFUSED, NOTHING, 2)
                .add(0, Call.INVOKE, 10, 500, DONE, 2, 3)
                .breaks(Promise.ATOMICITY);
    }

    private static Story slowPutThatWasReplaced() {
        return new Story()
                .add(0, Call.PUT, 0, 500, DONE, NOTHING, 1)
                .get(1, 10, 1)
                .put(1, 20, 2);
    }

    @Test
    void aValueMustHaveBeenWrittenBeforeItIsRead() {
        new Story().put(0, 0, 1).get(1, 10, GARBAGE).breaks(Promise.VALUES);
        new Story().put(0, 0, 1).get(1, 10, 7).breaks(Promise.VALUES);
        new Story().put(0, 20, 1).get(1, 10, 1).breaks(Promise.VALUES);
        new Story()
                .put(0, 20, 1)
                .done(1, Call.CONTAINS_KEY, 10, PRESENT, NOTHING)
                .breaks(Promise.VALUES);
    }

    @Test
    void anEntryExpiresNeitherLateNorEarly() {
        new Story(Area.EXPIRING).put(0, 0, 1).get(1, 300, 1).get(0, 300, ABSENT).isLawful();
        new Story(Area.EXPIRING).put(0, 0, 1).get(1, 330, 1).breaks(Promise.EXPIRY);
        new Story(Area.EXPIRING).put(0, 0, 1).get(0, 270, ABSENT).breaks(Promise.OWN_WRITES);
        new Story(Area.EXPIRING).put(0, 0, 1).put(0, 200, 2).get(0, 310, ABSENT).breaks(Promise.OWN_WRITES);
    }

    @Test
    void aLoadNeverOverwritesWhatRacedWithIt() {
        new Story(Area.LOADING).load(0, 0, 1).put(1, 5, 2).get(2, 1_000, 2).isLawful();
        new Story(Area.LOADING).load(0, 0, 1).put(1, 5, 2).get(2, 1_000, 1).breaks(Promise.STALENESS);
        new Story(Area.LOADING).load(0, 0, 1).remove(1, 5).get(2, 1_000, 1).breaks(Promise.STALENESS);
    }

    @Test
    void aKeyIsLoadedOnceExceptInAnOutage() {
        new Story(Area.LOADING).load(0, 0, 1).remove(2, 3).load(1, 5, 2).isLawful();
        new Story(Area.LOADING)
                .load(0, 0, 1)
                .load(1, 5, 2)
                .window(Kind.OUTAGE, 0, 10)
                .isLawful();
        new Story(Area.LOADING).load(0, 0, 1).load(1, 5, 2).breaks(Promise.LOADS);
    }

    @Test
    void anOutageExcusesAMissOnlyForItsJvmKeysAndTime() {
        Key own = new Story().key();
        Key other = Key.in(Area.SLOW).get(0);
        missAt1000().window(Kind.OUTAGE, 900, 1_100, 1, own).isLawful();
        missAt1000().window(Kind.OUTAGE, 900, 1_100, 2, own).breaks(Promise.STALENESS);
        missAt1000().window(Kind.OUTAGE, 900, 1_100, 1, other).breaks(Promise.STALENESS);
        missAt1000().window(Kind.OUTAGE, 800, 999, 1, own).breaks(Promise.STALENESS);
    }

    private static Story missAt1000() {
        return new Story().put(0, 0, 1).get(1, 1_000, ABSENT);
    }

    @Test
    void anOutageExcusesNoOldValue() {
        replacedAt1000().window(Kind.OUTAGE, 0, 9_000).get(1, 2_000, 1).breaks(Promise.STALENESS);
    }

    @Test
    void onlyWritesMayFailAndOnlyInAnOutage() {
        new Story().failed(0, Call.PUT, 0, NOTHING, 1).isLawful();
        new Story().failed(0, Call.GET, 0, NOTHING, NOTHING).breaks(Promise.OUTAGES);
        new Story().add(0, Call.PUT, 0, 1, UNKNOWN, NOTHING, 1).breaks(Promise.OUTAGES);
        new Story()
                .window(Kind.OUTAGE, 0, 9)
                .add(0, Call.PUT, 0, 1, CRASHED, NOTHING, 1)
                .breaks(Promise.OUTAGES);
        new Story()
                .window(Kind.PLANNED, 0, 9)
                .add(0, Call.PUT, 0, 1, UNKNOWN, NOTHING, 1)
                .breaks(Promise.PLANNED_CHANGES);
    }

    @Test
    void aDegradedWriteBindsOnlyItsOwnJvm() {
        degradedPut().get(1, 2_000, 1).get(0, 2_000, ABSENT).isLawful();
        degradedPut().get(0, 2_000, 2).isLawful();
        degradedPut().get(0, 2_000, 1).breaks(Promise.OWN_WRITES);
        new Story(Area.DEGRADING).failed(0, Call.PUT, 0, NOTHING, 1).breaks(Promise.OUTAGES);
    }

    private static Story degradedPut() {
        return new Story(Area.DEGRADING)
                .put(1, 0, 1)
                .window(Kind.OUTAGE, 100, 1_500)
                .put(0, 200, 2);
    }

    @Test
    void aStepMayOutlastTheTimeOutByATenthBesidesPauses() {
        getTaking(1_100).isLawful();
        getTaking(1_101).window(Kind.OUTAGE, 0, 9_000).breaks(Promise.TIME);
        getTaking(1_300)
                .add(0, Call.PAUSE, 1_000, 1_200, DONE, NOTHING, NOTHING)
                .isLawful();
        getTaking(1_300)
                .add(1, Call.PAUSE, 1_000, 1_200, DONE, NOTHING, NOTHING)
                .breaks(Promise.TIME);
    }

    private static Story getTaking(long millis) {
        return new Story().add(0, Call.GET, 0, millis, DONE, ABSENT, NOTHING);
    }

    @Test
    void aFailoverMayLoseOnlyTheWritesInItsWindow() {
        replacedAt1000().window(Kind.LOSS, 990, 1_010).get(0, 5_000, 1).isExcused(1);
        replacedAt1000().window(Kind.LOSS, 1_002, 1_010).get(1, 5_000, 1).breaks(Promise.STALENESS);
        replacedAt1000().window(Kind.PLANNED, 990, 1_010).get(1, 5_000, 1).breaks(Promise.STALENESS);
    }

    @Test
    void aWriteThatWasSeenAfterTheFailoverIsNotLost() {
        replacedAt1000()
                .window(Kind.LOSS, 990, 1_010)
                .get(1, 3_000, 2)
                .get(1, 5_000, 1)
                .breaks(Promise.STALENESS);
    }

    @Test
    void whatWasSeenOfALostWriteIsExcusedWithIt() {
        Story story = new Story()
                .put(0, 0, 1)
                .window(Kind.LOSS, 900, 3_000)
                .invoke(0, 1_000, 1, 2)
                .get(1, 2_000, 2)
                .remove(0, 2_100)
                .get(1, 2_900, ABSENT)
                .add(1, Call.REPLACE_IF_EQUAL, 2_950, 2_951, REFUSED, 1, 9)
                .invoke(0, 5_000, 1, 3);

        assertThat(story.check().violations()).isEmpty();
        assertThat(story.check().excused()).isPositive();
    }

    @Test
    void aDeposedPrimaryMayAnswerOnlyInItsWindow() {
        replacedAt1000().window(Kind.DEPOSED, 2_000, 2_010).get(1, 2_400, 1).isExcused(1);
        replacedAt1000().window(Kind.DEPOSED, 2_000, 2_010).get(1, 2_420, 1).breaks(Promise.STALENESS);
    }

    @Test
    void nothingOutlivesAnEmptyRestart() {
        new Story().put(0, 0, 1).window(Kind.WIPE, 100, 200).get(0, 300, ABSENT).isLawful();
        new Story().put(0, 0, 1).window(Kind.WIPE, 100, 200).get(0, 700, 1).breaks(Promise.STALENESS);
        new Story()
                .put(0, 0, 1)
                .window(Kind.POSSIBLE_WIPE, 100, 200)
                .get(0, 700, 1)
                .isLawful();
    }

    @Test
    void aListenerHearsEachWriteAtMostOnceAndInOrder() {
        replacedAt1000().heard(1_002, 1).heard(1_003, 2).isLawful();
        replacedAt1000().heard(1_003, 2).isLawful();
        replacedAt1000().heard(1_002, 2).heard(1_003, 1).breaks(Promise.LISTENERS);
        replacedAt1000()
                .heard(1_002, 2)
                .heard(1_003, 1)
                .window(Kind.MOVE, 400, 500)
                .isLawful();
        replacedAt1000().heard(1_002, 2).heard(1_003, 2).breaks(Promise.LISTENERS);
        replacedAt1000().heard(1_002, 7).breaks(Promise.LISTENERS);
    }

    @Test
    void aRunThatCheckedTooLittleFails() {
        Report report = replacedAt1000().get(1, 2_000, 2).check();

        assertThat(report.violations()).isEmpty();
        assertThat(report.passed()).isFalse();
        assertThat(report.toString()).contains("Too little was checked: \"staleness is bounded\" was checked 1 times");
    }

    @Test
    void findsOneBadReadInHalfAnHourOfOneKey() {
        Story story = new Story().put(0, 0, 1);
        for (int i = 1; i < 100_000; i++) {
            story.invoke(i % 3, i * 18L, i, i + 1).get(0, i * 18L + 2, i == 77_777 ? 77_000 : i + 1);
            if (i % 200 == 0) {
                story.window(Kind.OUTAGE, i * 18L, i * 18L + 2_000, Window.EVERY_JVM, story.key());
            }
        }

        assertThat(story.check().violations())
                .singleElement()
                .satisfies(violation -> assertThat(violation.event().saw()).isEqualTo(77_000));
    }
}
