package org.loombench.api;

import java.util.Optional;
import java.util.OptionalLong;

/** What a run counted, over all its shards. Implemented by Loombench. */
public interface Measurement {
    /** Returns the length of the measured window. */
    double seconds();

    /** Returns how many transactions of a type lay wholly in the measured window and ended this way. */
    long count(int type, Outcome outcome);

    /** Returns how many committed, warm-up and drain included. */
    long committedInAll(int type);

    /** Returns how many may or may not have committed, warm-up, drain and unfinished ones included. */
    long inDoubtInAll(int type);

    /** Returns a type's response times in the measured window; for a deferred type, from queued to done. */
    Optional<Latency> latency(int type);

    /** Returns how long terminals took to queue a deferred type. */
    Optional<Latency> queueingLatency(int type);

    /** Returns a tally over the measured window. */
    long tally(int index);

    /** Returns a tally with warm-up and drain included. */
    long tallyInAll(int index);

    /** Returns how much a total of {@link Workload#ledger} grew over the run, or nothing if it was not read. */
    OptionalLong growth(String total);

    /** Returns the number of terminals: the highest, if phases differ. */
    int terminals();
}
