package org.loombench.api;

/** Thrown by a transaction that finds that another one got there first. It is rolled back and retried. */
public final class ConflictException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Takes what was contended, in a few words. */
    public ConflictException(String message) {
        super(message, null, false, false);
    }
}
