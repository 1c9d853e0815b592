package io.redjay.bench.faults;

import io.redjay.bench.faults.Sighting.Answer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What one library's callers saw, as a line of the table. */
record Testimony(
        String library, Sighting opening, List<Sighting> gets, List<Sighting> puts, List<Sighting> hits, Times times) {

    static final String HEADER = """
            | Fault | Cache | First get | Later gets | First put | Later puts | Slowest call | Errors \
            | Replaced value served for | Resumes after |
            | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |""";

    /** A fault that is over at once still has later calls: those of this time. */
    private static final long SHORTEST_FAULT_NANOS = 2_000_000_000;

    private static final String NONE = "–";

    /** @param replacing whether the other application has tried to replace the value */
    record Times(long struck, long healthy, boolean replacing, OptionalLong replaced, long ended) {}

    boolean hasRecovered() {
        return opening.answer() != Answer.OK || (resumption().isPresent() && (!times.replacing() || endsWell(hits)));
    }

    String line(String fault) {
        if (opening.answer() != Answer.OK) {
            return "| " + fault + " | " + library + " | does not start" + (" | " + NONE).repeat(7) + " |";
        }
        List<Sighting> calls = Stream.concat(gets.stream(), puts.stream()).toList();
        long errors =
                calls.stream().filter(call -> call.answer() == Answer.ERROR).count();
        List<String> cells = List.of(
                fault,
                library,
                first(gets),
                later(gets),
                first(puts),
                later(puts),
                calls.isEmpty()
                        ? NONE
                        : time(calls.stream().mapToLong(Sighting::nanos).max().orElseThrow()),
                String.format(Locale.ROOT, "%,d of %,d", errors, calls.size()),
                staleness(),
                resumption().isPresent()
                        ? time(resumption().getAsLong())
                        : "over " + time(times.ended() - times.healthy()));
        return "| " + String.join(" | ", cells) + " |";
    }

    private String first(List<Sighting> calls) {
        return calls.isEmpty() ? "over " + time(times.ended() - times.struck()) : describe(calls.get(0));
    }

    /** The median of the calls after the first that ended while the fault lasted. */
    private String later(List<Sighting> calls) {
        long lasted = Math.max(times.healthy() - times.struck(), SHORTEST_FAULT_NANOS);
        List<Sighting> later = calls.stream()
                .skip(1)
                .filter(call -> call.end() - times.struck() <= lasted)
                .sorted(Comparator.comparingLong(Sighting::nanos))
                .toList();
        return later.isEmpty() ? NONE : describe(later.get(later.size() / 2));
    }

    /** From the other application's write to the start of the last read that did not see it. */
    private String staleness() {
        if (times.replaced().isEmpty()) {
            return times.replacing() ? "could not be replaced" : NONE;
        }
        long nanos = hits.stream()
                .filter(hit -> hit.answer() == Answer.OLD_VALUE)
                .mapToLong(hit -> hit.start() - times.replaced().getAsLong())
                .reduce(0, Math::max);
        boolean stillOld = !hits.isEmpty() && hits.getLast().answer() == Answer.OLD_VALUE;
        return stillOld ? "over " + time(nanos) : nanos == 0 ? "not seen" : time(nanos);
    }

    /** How long after Redis was healthy both gets and puts succeeded, never to fail again. */
    private OptionalLong resumption() {
        if (!endsWell(gets) || !endsWell(puts)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(Math.max(resumptionOf(gets), resumptionOf(puts)));
    }

    private boolean endsWell(List<Sighting> calls) {
        return !calls.isEmpty() && isServedAgain(calls.getLast());
    }

    private boolean isServedAgain(Sighting call) {
        return call.answer() == Answer.OK && call.end() - times.healthy() >= 0;
    }

    private long resumptionOf(List<Sighting> calls) {
        int first = calls.size() - 1;
        while (first > 0 && isServedAgain(calls.get(first - 1))) {
            first--;
        }
        return calls.get(first).end() - times.healthy();
    }

    private static String describe(Sighting call) {
        return time(call.nanos()) + ", " + call.answer().word;
    }

    private static String time(long nanos) {
        BigDecimal rounded = BigDecimal.valueOf(nanos).round(new MathContext(2));
        boolean seconds = rounded.longValue() >= 1_000_000_000;
        return rounded.movePointLeft(seconds ? 9 : 6).stripTrailingZeros().toPlainString() + (seconds ? " s" : " ms");
    }
}
