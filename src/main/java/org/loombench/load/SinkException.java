package org.loombench.load;

import java.sql.SQLException;

/** Carries a database's error out of a row sink, which can throw only unchecked exceptions. */
public final class SinkException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final SQLException error;

    public SinkException(SQLException error) {
        super(error.getMessage(), error);
        this.error = error;
    }

    SQLException error() {
        return error;
    }
}
