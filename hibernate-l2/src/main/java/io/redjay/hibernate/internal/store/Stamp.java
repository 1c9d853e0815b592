package io.redjay.hibernate.internal.store;

/**
 * A moment by one primary's clock.
 *
 * @param term new whenever a server starts or is promoted
 */
public record Stamp(long term, long micros) {
    public boolean isAfter(Stamp other) {
        return term == other.term && micros > other.micros;
    }

    /** The moment after which data must have been read to be current in a bucket with this text. */
    static Stamp floorOf(byte[] bucket) {
        long term = -1;
        long latest = 0;
        long number = 0;
        boolean inToken = false;
        for (byte next : bucket) {
            if (next == '@' || next == ' ') {
                if (term < 0) {
                    term = number;
                } else if (!inToken) {
                    latest = Math.max(latest, number);
                }
                inToken = next == ' ';
                number = 0;
            } else {
                number = 10 * number + (next - '0');
            }
        }
        return new Stamp(term, Math.max(latest, number));
    }
}
