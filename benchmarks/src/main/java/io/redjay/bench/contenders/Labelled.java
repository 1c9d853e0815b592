package io.redjay.bench.contenders;

/** Whatever has a line in the table. */
public interface Labelled {
    String label();
}
