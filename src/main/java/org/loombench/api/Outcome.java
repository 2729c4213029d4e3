package org.loombench.api;

/** How a transaction ended. */
public enum Outcome {
    /** The database acknowledged the commit. */
    COMMITTED,
    /** Rolled back as the workload intends. It counts as work done. */
    ROLLED_BACK,
    /** Ended by an error, and changed nothing. */
    FAILED,
    /** The answer to its commit was lost, so it may have committed. It is never replayed. */
    IN_DOUBT
}
