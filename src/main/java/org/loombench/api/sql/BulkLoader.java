package org.loombench.api.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.loombench.api.data.RowSink;
import org.loombench.api.data.Table;

/** A database's fastest way to take many rows. Thread safe: several connections load at once. */
@FunctionalInterface
public interface BulkLoader {
    /**
     * Adds rows to a table, inside the connection's open transaction, which Loombench then commits. Name the columns:
     * a table that another tool created may have them in another order. Throw if the server changed a value to make it
     * fit.
     *
     * @param rows writes all the rows to the sink that it is given; call it once
     * @return how many rows the server says that it stored. The load fails unless that is all of them.
     */
    long load(Connection connection, Table table, Consumer<RowSink> rows) throws SQLException;
}
