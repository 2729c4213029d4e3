package org.loombench.engine;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A stretch of a run under one load, over all shards.
 *
 * @param warmup unmeasured time before it
 * @param warmupLimit if present, the warm-up goes on until the miss rate is flat, but no longer than this in all
 * @param weights the mix, by the index of the workload's types
 */
public record Phase(
        Duration warmup,
        Optional<Duration> warmupLimit,
        Length length,
        int terminals,
        Pace pace,
        List<Double> weights) {
    /** When a phase ends. */
    public sealed interface Length {
        record Timed(Duration duration) implements Length {}

        record Counted(long operations) implements Length {}
    }

    /** When transactions start. */
    public sealed interface Pace {
        /** Each terminal starts its next transaction when its last one, and any waits, have ended. */
        record Closed() implements Pace {}

        /** A closed loop that never exceeds a rate. */
        record Capped(double perSecond, Arrival arrival) implements Pace {}

        /** Arrivals keep to a schedule whatever the database does, and latency counts from it. */
        record Open(double perSecond, Arrival arrival) implements Pace {}
    }

    public enum Arrival {
        REGULAR,
        POISSON
    }
}
