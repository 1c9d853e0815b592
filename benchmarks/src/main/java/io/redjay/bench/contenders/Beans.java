package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;

/** A container that gives caching annotations their effect. */
public interface Beans extends Labelled {
    /** Returns an instance of the class, as an application would be given it. */
    <T> T bean(Stage stage, Class<T> type);
}
