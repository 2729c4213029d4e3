package org.loombench.dialect.mysql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.loombench.api.BenchmarkException;
import org.loombench.api.sql.Dialect;
import org.loombench.load.BulkPath;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;
import org.loombench.sql.Backend;
import org.loombench.sql.Wire;
import org.loombench.support.Secrets;
import org.loombench.target.Durability;

/** What MySQL and MariaDB need beyond their dialect. */
final class MySqlBackend extends Backend {
    /** LOAD DATA LOCAL is forbidden: in general, by MySQL, by MariaDB. */
    private static final Set<Integer> REFUSALS = Set.of(1148, 3948, 4166);

    private @Nullable Path emptyFolder;

    MySqlBackend(Dialect dialect) {
        super(dialect);
    }

    @Override
    protected String driverUrl(String url) {
        // MariaDB's own driver reads a bare flag as true, and Connector/J refuses it.
        return url.startsWith("jdbc:mariadb:")
                ? url.replaceFirst("mariadb", "mysql").replaceAll("([?&]\\w+)(?=&|$)", "$1=true")
                : url;
    }

    @Override
    protected Map<String, String> properties(boolean bulk) {
        Map<String, String> properties = new HashMap<>(dialect.connectionProperties());
        if (bulk) {
            // The first lets our stream through. The second keeps a server from asking for any real file.
            properties.put("allowLoadLocalInfile", "true");
            properties.put("allowLoadLocalInfileInPath", emptyFolder().toString());
        }
        return properties;
    }

    private synchronized Path emptyFolder() {
        try {
            if (emptyFolder == null) {
                emptyFolder = Files.createTempDirectory("loombench-empty");
                emptyFolder.toFile().deleteOnExit();
            }
            return emptyFolder;
        } catch (IOException error) {
            throw new BenchmarkException(
                    "Cannot make a temporary folder: " + Secrets.describe(error) + ". Set java.io.tmpdir.", error);
        }
    }

    @Override
    protected Wire examine(Connection connection) throws SQLException {
        if (Queries.value(connection, "SELECT DATABASE()").isEmpty()) {
            throw new BenchmarkException(
                    "database.url names no database. Add one, as in jdbc:mysql://localhost/bench.");
        }
        return new MySqlWire(dialect, dialect.features(connection));
    }

    @Override
    protected void setUpBulk(Connection connection) throws SQLException {
        // With this off, a foreign key is added in place instead of by copying its table.
        Queries.attempt(connection, "SET SESSION foreign_key_checks = 0");
    }

    @Override
    protected List<BulkPath> bulkPaths(boolean ownTables) {
        return List.of(new BulkPath(
                "LOAD DATA LOCAL", new StreamLoader(), false, error -> REFUSALS.contains(error.getErrorCode())));
    }

    @Override
    protected SchemaStyle style() {
        return new MySqlStyle(dialect);
    }

    @Override
    protected String product(Connection connection) throws SQLException {
        String version = Queries.value(connection, "SELECT VERSION()").orElse("");
        return version.contains("MariaDB") ? "MariaDB " + version.replaceFirst("-.*", "") : "MySQL " + version;
    }

    @Override
    protected Durability durability(Connection connection) throws SQLException {
        boolean syncs = !Queries.probe(connection, "SELECT @@innodb_flush_method")
                .orElse("")
                .equalsIgnoreCase("nosync");
        return switch (Queries.probe(connection, "SELECT @@innodb_flush_log_at_trx_commit")
                .orElse("")) {
            case "0" -> Durability.NOTHING;
            case "2" -> Durability.PROCESS_CRASH;
            case "1", "3" -> syncs ? Durability.POWER_CUT : Durability.PROCESS_CRASH;
            default -> Durability.UNKNOWN;
        };
    }

    @Override
    protected Optional<String> dataFolder(Connection connection) throws SQLException {
        return Queries.probe(connection, "SELECT @@datadir");
    }

    @Override
    protected Optional<Long> freeConnections(Connection connection) throws SQLException {
        String connected = Queries.pairs(connection, "SHOW GLOBAL STATUS LIKE 'Threads_connected'")
                .get("Threads_connected");
        if (connected == null) {
            return Optional.empty();
        }
        String onServer = "CAST(@@max_connections AS SIGNED) - " + Long.parseLong(connected);
        String forUser = "CAST(@@max_user_connections AS SIGNED) - (SELECT COUNT(*) FROM information_schema.processlist"
                + " WHERE user = SUBSTRING_INDEX(USER(), '@', 1))";
        return Queries.probeNumber(
                connection,
                "SELECT IF(@@max_user_connections > 0, LEAST(" + forUser + ", " + onServer + "), " + onServer + ")");
    }

    @Override
    protected String remedy(SQLException error) {
        return switch (error.getErrorCode()) {
            case 1044, 1049 ->
                "Create the database and grant the user its rights, or correct its name in database.url.";
            case 1040, 1203, 1226 -> "Lower database.connections, or raise the server's max_connections.";
            default ->
                String.valueOf(error.getMessage()).contains("Public Key Retrieval")
                        ? "Check the password, and use TLS or add allowPublicKeyRetrieval=true to database.url."
                        : super.remedy(error);
        };
    }

    @Override
    protected Optional<Long> connectionLimit(Connection connection) throws SQLException {
        return Queries.probeNumber(
                connection,
                "SELECT IF(@@max_user_connections > 0, LEAST(@@max_user_connections, @@max_connections), @@max_connections)");
    }
}
