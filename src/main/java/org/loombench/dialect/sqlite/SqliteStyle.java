package org.loombench.dialect.sqlite;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Dialect;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;

/** SQLite's DDL. */
final class SqliteStyle extends SchemaStyle {
    SqliteStyle(Dialect dialect) {
        super(dialect);
    }

    @Override
    protected boolean foreignKeysInline() {
        return true;
    }

    @Override
    protected boolean transactionalDdl() {
        return true;
    }

    /** Rows then lie in their key, as in InnoDB, and a look-up reads one tree instead of two. */
    @Override
    protected String tableOptions(Table table) {
        return table.primaryKey().size() > 1 ? " WITHOUT ROWID" : "";
    }

    @Override
    protected Optional<String> statistics(Table table) {
        return Optional.of("ANALYZE " + table.name());
    }

    @Override
    protected void settle(Connection connection) throws SQLException {
        Queries.execute(connection, "PRAGMA wal_checkpoint(TRUNCATE)");
    }

    /** Tables have no comments here. A trigger on a column that does not exist never fires, and goes with its table. */
    @Override
    protected String mark(String table, String mark) {
        return "CREATE TRIGGER " + mark + "_" + table + " AFTER UPDATE OF loombench_mark ON " + table
                + " BEGIN SELECT 1; END";
    }

    @Override
    protected Map<String, String> marks(Connection connection) throws SQLException {
        return Queries.pairs(connection, """
                SELECT tbl_name, SUBSTR(name, 1, LENGTH(name) - LENGTH(tbl_name) - 1) FROM sqlite_master
                WHERE type = 'trigger' AND name GLOB 'loombench_*'""");
    }
}
