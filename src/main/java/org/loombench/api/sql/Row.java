package org.loombench.api.sql;

import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of a query. Columns count from 1, and a null reads as 0 or an empty text. Implemented by Loombench. */
public interface Row {
    /** Returns the number of columns. */
    int columns() throws SQLException;

    /** Returns a column's label. */
    String label(int column) throws SQLException;

    /** Returns whether a column is null. */
    boolean isNull(int column) throws SQLException;

    /** Reads a 32-bit number. */
    int integer(int column) throws SQLException;

    /** Reads a 64-bit number. */
    long bigint(int column) throws SQLException;

    /** Reads a number, rounded to a scale and without its point: 12.34 at scale 2 is 1234. */
    long decimal(int column, int scale) throws SQLException;

    /** Reads a text. */
    String text(int column) throws SQLException;

    /** Reads a date and time, in milliseconds since 1970. */
    long timestamp(int column) throws SQLException;

    /** Reads a UUID. */
    UUID uuid(int column) throws SQLException;

    /** Reads whatever the driver gives. */
    @Nullable
    Object object(int column) throws SQLException;
}
