package org.loombench.sql;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.loombench.api.sql.Counter;
import org.loombench.api.sql.Dialect;
import org.loombench.api.sql.Feature;
import org.loombench.api.sql.Sql;
import org.loombench.load.BulkPath;
import org.loombench.load.SchemaStyle;
import org.loombench.target.Durability;

/** What a server's target needs beyond {@link Dialect}. The defaults serve outside dialects and unknown drivers. */
public class Backend {
    protected final Dialect dialect;

    public Backend(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Returns the URL as the driver takes it. */
    protected String driverUrl(String url) {
        return url;
    }

    /** Returns the driver's properties, for a connection that loads or one that does not. */
    protected Map<String, String> properties(boolean bulk) {
        return dialect.connectionProperties();
    }

    protected void setUpBulk(Connection connection) throws SQLException {}

    /** Finds out what the server offers. Called once, before the methods below. */
    protected Wire examine(Connection connection) throws SQLException {
        Set<Feature> features = new HashSet<>(dialect.features(connection));
        return new Wire(dialect, features);
    }

    protected SchemaStyle style() {
        return new SchemaStyle(dialect);
    }

    /** Returns the paths that are better than INSERT, the best first. */
    protected List<BulkPath> bulkPaths(boolean ownTables) {
        return dialect.bulkLoader().map(loader -> new BulkPath("the dialect's bulk loader", loader)).stream()
                .toList();
    }

    protected String product(Connection connection) throws SQLException {
        DatabaseMetaData metaData = connection.getMetaData();
        return metaData.getDatabaseProductName() + " " + metaData.getDatabaseProductVersion();
    }

    protected Durability durability(Connection connection) throws SQLException {
        return Durability.UNKNOWN;
    }

    /** Returns the server's data folder, as the server names it. */
    protected Optional<String> dataFolder(Connection connection) throws SQLException {
        return Optional.empty();
    }

    protected Optional<Long> freeConnections(Connection connection) throws SQLException {
        return Optional.empty();
    }

    protected Map<Counter, Long> counters(Connection connection) throws SQLException {
        return dialect.counters(connection);
    }

    /** Returns what to do about a refused connection. */
    protected String remedy(SQLException error) {
        return String.valueOf(error.getSQLState()).startsWith("28")
                ? "Check database.user and database.password."
                : "Check that the server is running, and that database.url names it.";
    }

    /** Returns whether a failure to connect is the driver's own time-out. */
    protected boolean loginTimedOut(SQLException error) {
        return error instanceof SQLTimeoutException;
    }

    /** Returns a statement that makes a connection publish its counters, for a server that does so late. */
    protected Optional<Sql> publishCounters() {
        return Optional.empty();
    }

    /** Returns the most connections that this user may have. */
    protected Optional<Long> connectionLimit(Connection connection) throws SQLException {
        return Optional.empty();
    }
}
