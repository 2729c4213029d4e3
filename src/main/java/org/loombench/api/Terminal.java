package org.loombench.api;

import java.util.random.RandomGenerator;

/**
 * One simulated user, called by one thread.
 *
 * @param <P> the workload's port
 */
@FunctionalInterface
public interface Terminal<P> {
    /** Draws the inputs of a transaction that is about to be submitted. It does not touch the database. */
    Transaction<P> next(int type, RandomGenerator random);
}
