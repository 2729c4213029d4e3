package org.loombench.dialect.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.loombench.api.data.Column;
import org.loombench.api.data.ColumnType;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Dialect;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;

/** PostgreSQL's DDL. */
final class PostgresStyle extends SchemaStyle {
    private static final String LOCK_KEY = "(1819242349, hashtext(coalesce(current_schema(), '')))";

    private final boolean heap;
    private final boolean collates;

    /**
     * @param heap whether rows lie apart from their primary key. Where they lie in it, a late key rewrites the table.
     * @param collates whether the server has the collation "C"
     */
    PostgresStyle(Dialect dialect, boolean heap, boolean collates) {
        super(dialect);
        this.heap = heap;
        this.collates = collates;
    }

    @Override
    protected boolean primaryKeysLast() {
        return heap;
    }

    @Override
    protected boolean transactionalDdl() {
        return heap;
    }

    @Override
    protected boolean validatesApart() {
        return heap;
    }

    /** Texts sort by code point, as on the other databases, whatever the server's locale. */
    @Override
    protected String columnType(Column column) {
        boolean text = column.type() == ColumnType.TEXT || column.type() == ColumnType.FIXED_TEXT;
        return super.columnType(column) + (text && collates ? " COLLATE \"C\"" : "");
    }

    /** VACUUM spares the first run the writing of hint bits and the visibility map. It skips frozen pages. */
    @Override
    protected List<String> statistics(Table table) {
        return List.of((heap ? "VACUUM (ANALYZE) " : "ANALYZE ") + table.name());
    }

    @Override
    protected Optional<AutoCloseable> tryLock(Connection connection) throws SQLException {
        Optional<String> locked = Queries.probe(connection, "SELECT pg_try_advisory_lock" + LOCK_KEY + "::text");
        if (locked.isEmpty()) {
            return super.tryLock(connection);
        }
        return locked.get().equals("true")
                ? Optional.of(() -> Queries.execute(connection, "SELECT pg_advisory_unlock" + LOCK_KEY))
                : Optional.empty();
    }
}
