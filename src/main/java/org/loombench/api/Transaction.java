package org.loombench.api;

/**
 * A transaction with its inputs. A retry calls {@link #run} again, so that must not change them.
 *
 * @param <P> the workload's port
 */
@FunctionalInterface
public interface Transaction<P> {
    /**
     * Runs once, and ends the database transaction itself. After an exception Loombench rolls back.
     *
     * @return {@link Outcome#COMMITTED}, or {@link Outcome#ROLLED_BACK} where the workload intends that
     */
    Outcome run(P port) throws Exception;

    /** Returns whether the terminal only queues this transaction and goes on. */
    default boolean deferred() {
        return false;
    }

    /** Is told the final outcome, once and outside the timing. Not called under {@code calibrate}. */
    default void finished(Outcome outcome, Tally tally) {}
}
