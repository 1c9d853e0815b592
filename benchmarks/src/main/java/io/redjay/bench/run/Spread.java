package io.redjay.bench.run;

import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** A figure over the rounds of a row. */
public record Spread(double median, double min, double max) {

    static Spread of(DoubleStream perRound) {
        double[] values = perRound.toArray();
        return new Spread(StatUtils.percentile(values, 50), StatUtils.min(values), StatUtils.max(values));
    }
}
