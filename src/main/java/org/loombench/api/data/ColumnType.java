package org.loombench.api.data;

/** The types that a dialect maps to its own. Later releases may add more: give a switch a default. */
public enum ColumnType {
    /** 32 bits. */
    INTEGER,
    /** 64 bits. */
    BIGINT,
    /** An exact number. */
    DECIMAL,
    /** Text of a fixed length. */
    FIXED_TEXT,
    /** Text up to a length. */
    TEXT,
    /** Text of up to 16 MB. */
    LONG_TEXT,
    /** A date and time in UTC, to the millisecond or finer. */
    TIMESTAMP,
    /** A UUID. */
    UUID
}
