package org.loombench.api.sql;

/** The isolation levels that a config can ask for. */
public enum Isolation {
    /** {@link java.sql.Connection#TRANSACTION_READ_COMMITTED}. */
    READ_COMMITTED,
    /** {@link java.sql.Connection#TRANSACTION_REPEATABLE_READ}. */
    REPEATABLE_READ,
    /** {@link java.sql.Connection#TRANSACTION_SERIALIZABLE}. */
    SERIALIZABLE
}
