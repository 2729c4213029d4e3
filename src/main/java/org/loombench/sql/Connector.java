package org.loombench.sql;

import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.loombench.api.BenchmarkException;
import org.loombench.api.ConfigException;
import org.loombench.api.sql.Isolation;
import org.loombench.load.Queries;
import org.loombench.support.Console;
import org.loombench.support.Secrets;
import org.loombench.target.DatabaseSpec;

/** Opens connections, spread over a cluster's URLs and passing over those that do not answer. Thread safe. */
public final class Connector {
    private static final Duration PASSED_OVER = Duration.ofSeconds(5);

    private final Backend backend;
    private final DatabaseSpec spec;
    private final Driver driver;
    private final Console console;
    private final AtomicInteger turn = new AtomicInteger();
    private final Map<String, Instant> refusedAt = new ConcurrentHashMap<>();

    Connector(Backend backend, DatabaseSpec spec, ClassLoader plugins, Console console) {
        this.console = console;
        this.backend = backend;
        this.spec = spec;
        driver = driverFor(backend.driverUrl(spec.urls().getFirst()), plugins);
    }

    /** DriverManager would not hand out a driver from a plug-in's class loader. */
    private static Driver driverFor(String url, ClassLoader plugins) {
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, plugins)) {
                if (driver.acceptsURL(url)) {
                    return driver;
                }
            }
        } catch (SQLException | ServiceConfigurationError error) {
            throw new BenchmarkException("A JDBC driver cannot be loaded: " + Secrets.describe(error), error);
        }
        throw new ConfigException("database.url: no JDBC driver takes " + Secrets.maskUrls(url)
                + ". Correct it, or name the driver's jar with --plugin.");
    }

    /** Returns a connection in auto-commit mode, with its set-up done. */
    Connection open(boolean bulk) throws SQLException {
        List<String> urls = new ArrayList<>(spec.urls());
        Collections.rotate(urls, -Math.floorMod(turn.getAndIncrement(), urls.size()));
        Instant lately = Instant.now().minus(PASSED_OVER);
        List<String> ordered = urls.stream()
                .collect(Collectors.partitioningBy(
                        url -> refusedAt.getOrDefault(url, Instant.MIN).isAfter(lately)))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
        for (int index = 0; ; index++) {
            try {
                return connect(ordered.get(index), bulk);
            } catch (SQLException error) {
                boolean firstRefusal = refusedAt.put(ordered.get(index), Instant.now()) == null;
                if (index == ordered.size() - 1) {
                    throw error;
                }
                if (firstRefusal) {
                    console.warning("Cannot connect to " + ordered.get(index) + ", so the other URLs take its share: "
                            + reason(error) + ".");
                }
            }
        }
    }

    private Connection connect(String url, boolean bulk) throws SQLException {
        Properties properties = new Properties();
        backend.properties(bulk).forEach((name, value) -> {
            if (!Pattern.compile("(?i)[?&;]" + Pattern.quote(name) + "=")
                    .matcher(url)
                    .find()) {
                properties.setProperty(name, value);
            }
        });
        spec.user().ifPresent(user -> properties.setProperty("user", user));
        spec.password().ifPresent(password -> properties.setProperty("password", password));
        Connection connection = driver.connect(backend.driverUrl(url), properties);
        if (connection == null) {
            throw new SQLException("The driver does not take " + url);
        }
        try {
            backend.dialect.setUp(connection);
            // A built-in dialect limits only the login in this way: a query may rightly take hours.
            if (properties.containsKey("socketTimeout") && backend.dialect instanceof BuiltInDialect) {
                connection.setNetworkTimeout(Runnable::run, 0);
            }
            setIsolation(connection, bulk);
            runSetUp(connection, spec);
            if (bulk) {
                backend.setUpBulk(connection);
            }
            return connection;
        } catch (SQLException | RuntimeException error) {
            Queries.closeQuietly(connection);
            throw error;
        }
    }

    /** Runs the config's own set-up statements. */
    public static void runSetUp(Connection connection, DatabaseSpec spec) throws SQLException {
        for (int index = 0; index < spec.sessions().setUp().size(); index++) {
            try {
                Queries.execute(connection, spec.sessions().setUp().get(index));
            } catch (SQLException error) {
                Queries.throwIfLost(connection, error);
                throw new BenchmarkException(
                        "database.sessionSetUp: statement " + (index + 1) + " failed: " + Secrets.describe(error)
                                + " Correct or remove it.",
                        error);
            }
        }
    }

    Isolation isolation() {
        return spec.sessions().isolation().orElse(backend.dialect.defaultIsolation());
    }

    BenchmarkException refusal(SQLException error) {
        return new BenchmarkException(
                "Cannot connect to " + spec + ": " + reason(error) + ". " + backend.remedy(error), error);
    }

    /** Cuts a connection from another thread, without waiting. */
    static void abort(Connection connection) {
        Thread.ofPlatform().daemon().name("loombench-abort").start(() -> {
            Queries.closeQuietly(() -> connection.abort(Runnable::run));
            Queries.closeQuietly(connection);
        });
    }

    /** Drivers wrap a plain "Connection refused" in a paragraph. */
    private static String reason(SQLException error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof java.net.UnknownHostException) {
                return "the host name is unknown";
            }
            if (cause instanceof IOException && cause.getMessage() != null) {
                return Secrets.describe(cause).replaceFirst("\\.$", "");
            }
        }
        return Secrets.describe(error).replaceFirst("\\.$", "");
    }

    private void setIsolation(Connection connection, boolean bulk) throws SQLException {
        Isolation wanted = bulk ? backend.dialect.defaultIsolation() : isolation();
        boolean guessed = backend.dialect instanceof GenericDialect
                && (bulk || spec.sessions().isolation().isEmpty());
        // Without row locks, only this level keeps two writers from losing an update.
        if (guessed && !connection.getMetaData().supportsSelectForUpdate()) {
            wanted = Isolation.SERIALIZABLE;
        }
        int level = switch (wanted) {
            case READ_COMMITTED -> Connection.TRANSACTION_READ_COMMITTED;
            case REPEATABLE_READ -> Connection.TRANSACTION_REPEATABLE_READ;
            case SERIALIZABLE -> Connection.TRANSACTION_SERIALIZABLE;
        };
        if (!guessed || connection.getMetaData().supportsTransactionIsolationLevel(level)) {
            connection.setTransactionIsolation(level);
        }
    }
}
