package org.loombench.api;

/** The database cannot be used or does not match the config: exit code 1. */
public final class BenchmarkException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Takes a message that names the place, the cause and the remedy. */
    public BenchmarkException(String message) {
        super(message);
    }

    /** Also takes the cause, which {@code --verbose} shows. */
    public BenchmarkException(String message, Throwable cause) {
        super(message, cause);
    }
}
