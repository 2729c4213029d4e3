package org.loombench.target;

/**
 * What to do about an error.
 *
 * @param cause one of a few fixed words by which results count it, such as {@code deadlock}
 */
public record Failure(Action action, String cause) {
    public enum Action {
        /** It was rolled back, and may succeed if it is replayed. */
        RETRY,
        /** The session is lost, and the transaction with it: replay on a new one. */
        RECONNECT,
        /** The session is lost while a write may have committed: never replay. */
        IN_DOUBT,
        /** It was rolled back, and would fail again. */
        FAIL
    }
}
