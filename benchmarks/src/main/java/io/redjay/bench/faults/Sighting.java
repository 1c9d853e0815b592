package io.redjay.bench.faults;

/** One call, on the scale of {@link System#nanoTime}. */
record Sighting(long start, long end, Answer answer) {

    enum Answer {
        OK("ok"),
        /** No value, although Redis has one. */
        MISS("miss"),
        ERROR("error"),
        /** The value that the other application replaces. */
        OLD_VALUE("old value");

        final String word;

        Answer(String word) {
            this.word = word;
        }
    }

    long nanos() {
        return end - start;
    }
}
