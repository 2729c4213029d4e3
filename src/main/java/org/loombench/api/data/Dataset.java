package org.loombench.api.data;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.loombench.api.sql.SqlSession;

/** A workload's tables and first rows. Thread safe: chunks are made in parallel and in any order. */
public interface Dataset {
    /** Returns the tables, each after those that it refers to. */
    List<Table> tables();

    /** Returns what a loaded database must agree with, such as {@code warehouses=4}. It is stored with the load. */
    default Map<String, String> shape() {
        return Map.of();
    }

    /** Returns the number of chunks of a table; 0 if it starts empty. A chunk is a few megabytes at most. */
    default long chunks(Table table) {
        return 0;
    }

    /** Writes a chunk's rows in key order. They depend on the arguments alone, so that a chunk can be made again. */
    default void fill(Table table, long chunk, LoadStamp stamp, RandomGenerator random, RowSink sink) {}

    /** Returns statements that run once, after the tables are filled. */
    default List<String> setUpStatements() {
        return List.of();
    }

    /** Removes what the workload installed besides its tables, such as procedures. Called before they are dropped. */
    default void tearDown(SqlSession session) throws SQLException {}

    /**
     * Examines tables that another tool loaded, all of which exist with the right columns.
     *
     * @return their {@link #shape}, or nothing if they are not a complete load of this workload
     */
    default Optional<Map<String, String>> recognize(SqlSession session) throws SQLException {
        return Optional.empty();
    }
}
