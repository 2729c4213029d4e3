package org.loombench.dialect.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Dialect;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;

/** PostgreSQL's DDL: keys come last, and are checked side by side. */
final class PostgresStyle extends SchemaStyle {
    /** "loombnch" in ASCII. Advisory locks are per database. */
    private static final long LOAD_LOCK = 0x6c6f6f6d626e6368L;

    private final boolean advisoryLocks;

    PostgresStyle(Dialect dialect, boolean advisoryLocks) {
        super(dialect);
        this.advisoryLocks = advisoryLocks;
    }

    @Override
    protected boolean primaryKeysLast() {
        return true;
    }

    @Override
    protected boolean transactionalDdl() {
        return true;
    }

    @Override
    protected boolean validatesApart() {
        return true;
    }

    @Override
    protected Optional<String> statistics(Table table) {
        return Optional.of("ANALYZE " + table.name());
    }

    @Override
    protected Optional<AutoCloseable> tryLock(Connection connection) throws SQLException {
        if (!advisoryLocks) {
            return super.tryLock(connection);
        }
        return Queries.value(connection, "SELECT 1 WHERE pg_try_advisory_lock(" + LOAD_LOCK + ")")
                .map(held -> () -> Queries.execute(connection, "SELECT pg_advisory_unlock(" + LOAD_LOCK + ")"));
    }
}
