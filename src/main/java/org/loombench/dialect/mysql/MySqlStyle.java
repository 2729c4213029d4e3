package org.loombench.dialect.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Dialect;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;

/** MySQL's DDL. InnoDB stores rows in their primary key, so that comes first. */
final class MySqlStyle extends SchemaStyle {
    private static final String LOAD_LOCK = "LEFT(CONCAT('loombench.', DATABASE()), 64)";

    MySqlStyle(Dialect dialect) {
        super(dialect);
    }

    @Override
    protected boolean indexesForeignKeys() {
        return true;
    }

    /** A binary collation compares text as the other databases do, and fastest. */
    @Override
    protected String tableOptions(Table table) {
        return " DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin";
    }

    @Override
    protected List<String> statistics(Table table) {
        return List.of("ANALYZE TABLE " + table.name());
    }

    @Override
    protected String mark(String table, String mark) {
        return "ALTER TABLE " + table + " COMMENT = '" + mark + "'";
    }

    @Override
    protected Map<String, String> marks(Connection connection) throws SQLException {
        return Queries.pairs(
                connection,
                "SELECT table_name, table_comment FROM information_schema.tables WHERE table_schema = DATABASE()");
    }

    @Override
    protected Optional<AutoCloseable> tryLock(Connection connection) throws SQLException {
        return Queries.value(connection, "SELECT GET_LOCK(" + LOAD_LOCK + ", 0)")
                .filter("1"::equals)
                .map(held -> () -> Queries.execute(connection, "DO RELEASE_LOCK(" + LOAD_LOCK + ")"));
    }
}
