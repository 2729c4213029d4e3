package org.loombench.api.sql;

import java.sql.SQLException;

/** Reads the rows of a query. */
@FunctionalInterface
public interface RowReader {
    /** Reads one row, which is valid only during this call. */
    void read(Row row) throws SQLException;
}
