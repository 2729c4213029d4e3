package org.loombench.api;

/** Counts for a workload. Valid only during the call that receives it. Implemented by Loombench. */
@FunctionalInterface
public interface Tally {
    /** Adds to the tally at this index of {@link Workload#tallies}. */
    void add(int index, long amount);
}
