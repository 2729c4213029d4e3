package org.loombench.benchbase;

import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;

/** The nine figures that BenchBase gives of a latency, in the order of its summary. */
enum Statistic {
    MINIMUM("Minimum", Histogram::getMinValue),
    P25("25th Percentile", at(25)),
    MEDIAN("Median", at(50)),
    AVERAGE("Average", Histogram::getMean),
    P75("75th Percentile", at(75)),
    P90("90th Percentile", at(90)),
    P95("95th Percentile", at(95)),
    P99("99th Percentile", at(99)),
    MAXIMUM("Maximum", Histogram::getMaxValue);

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final ToDoubleFunction<Histogram> nanos;

    Statistic(String label, ToDoubleFunction<Histogram> nanos) {
        this.label = label;
        this.nanos = nanos;
    }

    private static ToDoubleFunction<Histogram> at(double percentile) {
        return histogram -> (double) histogram.getValueAtPercentile(percentile);
    }

    String heading(String unit) {
        return label + " Latency (" + unit + ")";
    }

    /** Returns -1 where there is no sample, as BenchBase does. */
    double micros(Histogram histogram) {
        return histogram.getTotalCount() == 0 ? -1 : nanos.applyAsDouble(histogram) / 1000;
    }
}
