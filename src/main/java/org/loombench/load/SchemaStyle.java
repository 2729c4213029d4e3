package org.loombench.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.loombench.api.BenchmarkException;
import org.loombench.api.data.Column;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Dialect;

/** A database's DDL. The defaults are standard SQL. Names are never quoted, so that each database folds them its way. */
public class SchemaStyle {
    protected final Dialect dialect;

    public SchemaStyle(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Returns whether a primary key is built faster after the rows are in. */
    protected boolean primaryKeysLast() {
        return false;
    }

    /** Returns whether foreign keys can be declared only in {@code CREATE TABLE}. */
    protected boolean foreignKeysInline() {
        return false;
    }

    /** Returns whether each foreign key needs an index that starts with its columns. */
    protected boolean indexesForeignKeys() {
        return false;
    }

    /** Returns whether a rollback undoes DDL. */
    protected boolean transactionalDdl() {
        return false;
    }

    protected String columnType(Column column) {
        return dialect.columnType(column);
    }

    /** Returns what follows the closing bracket of {@code CREATE TABLE}. */
    protected String tableOptions(Table table) {
        return "";
    }

    /** Returns whether foreign keys are added as {@code NOT VALID}, and then validated side by side. */
    protected boolean validatesApart() {
        return false;
    }

    /** Returns the statements that give the planner its statistics on a table. */
    protected List<String> statistics(Table table) {
        return List.of();
    }

    /** Returns the statement that gathers a table's statistics, if it has rows but none, and so would get bad plans. */
    protected Optional<String> missingStatistics(Connection connection, Table table) throws SQLException {
        return Optional.empty();
    }

    /** Sets the leading connection up for filling Loombench's own tables, until the result is closed. */
    protected AutoCloseable beginFilling(Connection connection) throws SQLException {
        return () -> {};
    }

    /** Ends a load, outside any transaction. */
    protected void settle(Connection connection) throws SQLException {}

    /** Returns a statement that puts a mark on a table, which goes when the table is dropped. */
    protected String mark(String table, String mark) {
        return "COMMENT ON TABLE " + table + " IS '" + mark + "'";
    }

    /** Returns the marks by table name, in any letter case. */
    protected Map<String, String> marks(Connection connection) throws SQLException {
        return Catalog.remarks(connection);
    }

    /**
     * Tries to become the database's only loader, until the result is closed or the connection ends. Without a lock,
     * two loaders still never double a row, but one of them may fail.
     */
    protected Optional<AutoCloseable> tryLock(Connection connection) throws SQLException {
        return Optional.of(() -> {});
    }

    final String createTable(Table table, boolean withPrimaryKey, List<String> constraints) {
        List<String> parts = new ArrayList<>();
        for (Column column : table.columns()) {
            parts.add(column.name() + " " + columnType(column) + (column.nullable() ? "" : " NOT NULL"));
        }
        if (withPrimaryKey && !table.primaryKey().isEmpty()) {
            parts.add("PRIMARY KEY " + list(table.primaryKey()));
        }
        parts.addAll(constraints);
        return "CREATE TABLE " + table.name() + " " + list(parts) + tableOptions(table);
    }

    static String foreignKeyName(Table table, int index) {
        return table.name() + "_fk" + (index + 1);
    }

    static String foreignKey(Table table, int index, List<Table> tables) {
        Table.ForeignKey key = table.foreignKeys().get(index);
        Table parent = tables.stream()
                .filter(other -> other.name().equals(key.parent()))
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("The table " + table.name() + " refers to " + key.parent()
                        + ", which the workload does not define."));
        return "CONSTRAINT " + foreignKeyName(table, index) + " FOREIGN KEY " + list(key.columns()) + " REFERENCES "
                + parent.name() + " " + list(parent.primaryKey());
    }

    /** Returns a table's column names, in brackets. */
    public static String columnList(Table table) {
        return list(table.columns().stream().map(Column::name).toList());
    }

    static String list(List<String> items) {
        return "(" + String.join(", ", items) + ")";
    }
}
