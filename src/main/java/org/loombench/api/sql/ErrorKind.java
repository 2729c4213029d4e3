package org.loombench.api.sql;

/** What an error means for the transaction that met it. Later releases may add more. */
public enum ErrorKind {
    /** Retried. */
    DEADLOCK,
    /** Retried. */
    SERIALIZATION,
    /** Retried. */
    LOCK_TIMEOUT,
    /** An embedded database is locked by another writer. Retried. */
    BUSY,
    /** Retried on a new connection, unless a commit was under way. */
    CONNECTION_LOST,
    /** Fails. */
    DUPLICATE_KEY,
    /** Fails. */
    OTHER
}
