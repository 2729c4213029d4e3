package org.loombench.api;

import java.time.Duration;

/**
 * A kind of transaction.
 *
 * @param name letters, digits, hyphens and underscores, as it appears in {@code mix} and in results
 * @param weight its share of the mix when the config gives none
 * @param keyingTime the fixed wait before it
 * @param meanThinkTime the mean of the exponential wait after it, which is capped at ten times the mean
 */
public record TransactionType(String name, double weight, Duration keyingTime, Duration meanThinkTime) {
    /** Makes a type without waits. */
    public TransactionType(String name, double weight) {
        this(name, weight, Duration.ZERO, Duration.ZERO);
    }
}
