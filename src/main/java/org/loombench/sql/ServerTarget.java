package org.loombench.sql;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.loombench.api.Session;
import org.loombench.api.data.Dataset;
import org.loombench.api.sql.Counter;
import org.loombench.api.sql.Dialect;
import org.loombench.api.sql.ErrorKind;
import org.loombench.api.sql.Isolation;
import org.loombench.api.sql.SqlSession;
import org.loombench.load.BulkPath;
import org.loombench.load.Lease;
import org.loombench.load.LoadTarget;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;
import org.loombench.load.SqlStorage;
import org.loombench.support.Console;
import org.loombench.support.Words;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Failure;
import org.loombench.target.LoadSpec;
import org.loombench.target.Storage;
import org.loombench.target.Target;
import org.loombench.target.TargetInfo;

/** A SQL database in which each session has a connection of its own. */
public final class ServerTarget implements Target, LoadTarget {
    private static final int DEFAULT_CONNECTIONS = 64;
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)//([^/@]*@)?(localhost|127\\.[\\d.]+|\\[::1])?([:/?;]|$)");

    private final Backend backend;
    private final DatabaseSpec spec;
    private final Connector connector;
    private final Console console;
    private final Wire wire;
    private final TargetInfo info;
    private final ReentrantLock observerLock = new ReentrantLock();

    /** Reads the counters. It also keeps an in-memory database alive. */
    private volatile Connection observer;

    @FunctionalInterface
    private interface Reading<T> {
        T from(Connection connection) throws SQLException;
    }

    private ServerTarget(Backend backend, DatabaseSpec spec, Connector connector, Connection first, Console console)
            throws SQLException {
        this.backend = backend;
        this.spec = spec;
        this.connector = connector;
        this.console = console;
        observer = first;
        wire = backend.examine(first);
        boolean embedded = spec.urls().stream().noneMatch(url -> url.contains("//") || url.contains("@"))
                && !(backend.dialect instanceof BuiltInDialect);
        boolean local = spec.urls().stream()
                .allMatch(url -> !url.contains("//")
                        ? !url.contains("@")
                        : LOOPBACK.matcher(url).find());
        Optional<Path> dataPath = spec.folder().isPresent() || !local
                ? spec.folder()
                : backend.dataFolder(first).map(Path::of).filter(Files::exists);
        info = new TargetInfo(
                backend.dialect.name(),
                backend.product(first),
                Words.of(connector.isolation()),
                backend.durability(first),
                embedded,
                local,
                dataPath,
                DEFAULT_CONNECTIONS);
    }

    public static Target connect(Backend backend, DatabaseSpec spec, ClassLoader plugins, Console console) {
        Connector connector = new Connector(backend, spec, plugins);
        try {
            Connection first = connector.open(false);
            try {
                return new ServerTarget(backend, spec, connector, first, console);
            } catch (SQLException | RuntimeException error) {
                Queries.closeQuietly(first);
                throw error;
            }
        } catch (SQLException error) {
            throw connector.refusal(error);
        }
    }

    @Override
    public TargetInfo info() {
        return info;
    }

    @Override
    public Session open() {
        try {
            return new JdbcSession(wire, new OwnLink(new Link(connector.open(false), wire)), spec.splitTiming());
        } catch (SQLException error) {
            throw connector.refusal(error);
        }
    }

    @Override
    public Failure recover(Session session, Exception error) {
        return ((JdbcSession) session).recover(error);
    }

    @Override
    public Storage storage(Dataset dataset, LoadSpec load) {
        return new SqlStorage(this, dataset, load, console);
    }

    @Override
    public Map<Counter, Long> counters() throws SQLException {
        // One node's counters would pass for the cluster's.
        return spec.urls().size() > 1 ? Map.of() : observe(backend::counters);
    }

    @Override
    public OptionalLong sizeBytes() {
        try {
            return observe(backend.dialect::sizeBytes);
        } catch (SQLException refused) {
            return OptionalLong.empty();
        }
    }

    @Override
    public OptionalInt freeConnections() {
        try {
            return observe(backend::freeConnections).stream()
                    .mapToInt(free -> Math.clamp(free, 0, Integer.MAX_VALUE))
                    .findAny();
        } catch (SQLException refused) {
            return OptionalInt.empty();
        }
    }

    private <T> T observe(Reading<T> reading) throws SQLException {
        observerLock.lock();
        try {
            try {
                return reading.from(observer);
            } catch (SQLException error) {
                if (!observer.isClosed() && backend.dialect.classify(error) != ErrorKind.CONNECTION_LOST) {
                    throw error;
                }
                Queries.closeQuietly(observer);
                observer = connector.open(false);
                return reading.from(observer);
            }
        } finally {
            observerLock.unlock();
        }
    }

    @Override
    public Lease lease(boolean bulk) throws SQLException {
        Connection connection = connector.open(bulk);
        // Loaders wait for each other's rows, and must then see them, whatever level the benchmark runs at.
        if (!bulk && backend.dialect.defaultIsolation() == Isolation.READ_COMMITTED) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        }
        return new Lease(connection, () -> Connector.abort(connection), () -> Queries.closeQuietly(connection));
    }

    @Override
    public SqlSession session(Connection connection) throws SQLException {
        return LentLink.session(connection, wire);
    }

    @Override
    public Dialect dialect() {
        return backend.dialect;
    }

    @Override
    public SchemaStyle style() {
        return backend.style();
    }

    @Override
    public List<BulkPath> bulkPaths(boolean ownTables, OptionalInt batchRows) {
        return Stream.concat(backend.bulkPaths(ownTables).stream(), Stream.of(InsertLoader.path(wire, batchRows)))
                .toList();
    }

    @Override
    public Optional<Path> dataPath() {
        return info.dataPath();
    }

    @Override
    public void close() {
        if (observerLock.isLocked()) {
            Connector.abort(observer);
        } else {
            Queries.closeQuietly(observer);
        }
    }
}
