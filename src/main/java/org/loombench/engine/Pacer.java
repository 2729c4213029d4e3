package org.loombench.engine;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/** Hands out start times to whichever terminal is free. Times count from the stage's start. Thread safe. */
final class Pacer {
    /** A cap makes up for a late wake-up, but saves no more than this for a burst. */
    private static final long CAP_ALLOWANCE_NANOS = Duration.ofMillis(20).toNanos();

    private final boolean open;
    private final boolean poisson;
    private final double gapNanos;
    private final double offsetNanos;
    private final AtomicLong tickets = new AtomicLong();
    private final AtomicLong nextNanos = new AtomicLong();

    /** Takes the share of a gap by which this shard's regular arrivals follow the first shard's. */
    Pacer(boolean open, Phase.Arrival arrival, double perSecond, double offsetInGaps) {
        this.open = open;
        poisson = arrival == Phase.Arrival.POISSON;
        gapNanos = 1e9 / perSecond;
        offsetNanos = offsetInGaps * gapNanos;
    }

    boolean open() {
        return open;
    }

    /** Claims the next start. In an open loop it may lie in the past: that is the backlog. */
    long claim(long nowNanos, RandomGenerator random) {
        if (open && !poisson) {
            return regularArrival(tickets.getAndIncrement());
        }
        long gap = Math.round(poisson ? random.nextExponential() * gapNanos : gapNanos);
        if (open) {
            return nextNanos.addAndGet(gap);
        }
        long earliest = nowNanos - CAP_ALLOWANCE_NANOS;
        return nextNanos.updateAndGet(next -> Math.max(next, earliest) + gap) - gap;
    }

    /** Returns the time from which an open loop's arrivals are unclaimed. */
    long unclaimedFromNanos() {
        return poisson ? nextNanos.get() : regularArrival(tickets.get());
    }

    /** Returns how many arrivals fall before a time. Poisson arrivals that were never drawn count at their mean rate. */
    long arrivalsBefore(long nanos, long started) {
        return poisson
                ? started + (long) (Math.max(0, nanos - unclaimedFromNanos()) / gapNanos)
                : Math.max(started, (long) Math.ceil((nanos - 0.5 - offsetNanos) / gapNanos));
    }

    private long regularArrival(long ticket) {
        return Math.round(offsetNanos + ticket * gapNanos);
    }
}
