package org.loombench.workload.tpcc;

import java.util.concurrent.atomic.AtomicLongArray;
import org.loombench.api.Tally;

/** Tallies that threads may share. */
final class Tallies implements Tally {
    private final AtomicLongArray counts = new AtomicLongArray(Count.values().length);

    @Override
    public void add(int index, long amount) {
        counts.addAndGet(index, amount);
    }

    long of(Count count) {
        return at(count.index());
    }

    long at(int index) {
        return counts.get(index);
    }
}
