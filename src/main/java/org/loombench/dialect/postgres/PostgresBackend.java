package org.loombench.dialect.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.loombench.api.sql.Dialect;
import org.loombench.load.BulkPath;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;
import org.loombench.sql.Backend;
import org.loombench.sql.Wire;
import org.loombench.target.Durability;

/** Asks the server what it offers, and falls back where it refuses. */
final class PostgresBackend extends Backend {
    /** Not supported, a syntax error, and not in the required state: how a server refuses a form of COPY. */
    private static final Set<String> REFUSALS = Set.of("0A000", "42601", "55000");

    private volatile boolean advisoryLocks;

    PostgresBackend(Dialect dialect) {
        super(dialect);
    }

    @Override
    protected Wire examine(Connection connection) throws SQLException {
        advisoryLocks = Queries.attempt(connection, "SELECT pg_advisory_unlock_all()");
        return new Wire(dialect, dialect.features(connection)) {
            @Override
            protected void bindTimestamp(PreparedStatement statement, int index, long epochMillis) throws SQLException {
                // setTimestamp leaves the parameter's type open, which costs a round trip.
                statement.setObject(index, dateTime(epochMillis));
            }

            @Override
            protected long readTimestamp(ResultSet rows, int column) throws SQLException {
                return epochMillis(rows.getObject(column, LocalDateTime.class));
            }
        };
    }

    @Override
    protected void setUpBulk(Connection connection) throws SQLException {
        // A chunk and its entry in the books are lost together or not at all, and the last step commits in full.
        Queries.attempt(connection, "SET synchronous_commit = off");
        Queries.attempt(connection, "SET maintenance_work_mem = '256MB'");
        Queries.attempt(connection, "SET work_mem = '64MB'");
    }

    @Override
    protected List<BulkPath> bulkPaths(boolean ownTables) {
        Predicate<SQLException> refused = error -> REFUSALS.contains(String.valueOf(error.getSQLState()));
        BulkPath text = new BulkPath("text COPY", new CopyLoader(false, false), false, refused);
        // The binary format needs exactly our column types, and FREEZE a table that may be truncated.
        return ownTables
                ? List.of(
                        new BulkPath("COPY FREEZE", new CopyLoader(true, true), true, refused),
                        new BulkPath("binary COPY", new CopyLoader(true, false), false, refused),
                        text)
                : List.of(text);
    }

    @Override
    protected SchemaStyle style() {
        return new PostgresStyle(dialect, advisoryLocks);
    }

    @Override
    protected String product(Connection connection) throws SQLException {
        String version = Queries.probe(connection, "SELECT version()").orElse("");
        return version.isEmpty() ? super.product(connection) : version.replaceFirst("( \\(| on ).*", "");
    }

    @Override
    protected Durability durability(Connection connection) throws SQLException {
        Optional<String> commit = Queries.probe(connection, "SHOW synchronous_commit");
        Optional<String> fsync = Queries.probe(connection, "SHOW fsync");
        if (commit.isEmpty() || fsync.isEmpty()) {
            return Durability.UNKNOWN;
        }
        return commit.get().equals("off")
                ? Durability.NOTHING
                : fsync.get().equals("off") ? Durability.PROCESS_CRASH : Durability.POWER_CUT;
    }

    @Override
    protected Optional<String> dataFolder(Connection connection) throws SQLException {
        return Queries.probe(connection, "SHOW data_directory").filter(folder -> !folder.startsWith("/proc/"));
    }

    @Override
    protected Optional<Long> freeConnections(Connection connection) throws SQLException {
        return Queries.probeNumber(connection, """
                SELECT current_setting('max_connections')::int - (SELECT COUNT(*) FROM pg_stat_activity WHERE backend_type = 'client backend')
                WHERE current_setting('max_connections')::int > 0""");
    }

    @Override
    protected String remedy(SQLException error) {
        return switch (String.valueOf(error.getSQLState())) {
            case "3D000" -> "Create the database, or correct its name in database.url.";
            case "53300" -> "Lower database.connections, or raise the server's max_connections.";
            default -> super.remedy(error);
        };
    }
}
