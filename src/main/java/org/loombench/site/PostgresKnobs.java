package org.loombench.site;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.loombench.engine.Pool;

/** The configuration parameters of PostgreSQL. */
final class PostgresKnobs implements Knobs {
    static final String POOL = "shared_buffers";

    private static final String NO_PRIVILEGE = "42501";
    private static final int MINIMUM_PAGES = 16;
    private static final Duration RELOAD_LIMIT = Duration.ofSeconds(30);
    private static final Pattern QUANTITY = Pattern.compile("(-?\\d+(?:\\.\\d+)?)? *([a-zA-Z]*)");
    private static final Map<String, Double> UNITS = Map.ofEntries(
            Map.entry("B", 1.0),
            Map.entry("kB", 0x1p10),
            Map.entry("MB", 0x1p20),
            Map.entry("GB", 0x1p30),
            Map.entry("TB", 0x1p40),
            Map.entry("us", 1e-3),
            Map.entry("ms", 1.0),
            Map.entry("s", 1e3),
            Map.entry("min", 6e4),
            Map.entry("h", 3.6e6),
            Map.entry("d", 8.64e7));

    private final Connection connection;

    PostgresKnobs(Connection connection) {
        this.connection = connection;
    }

    /** A row of pg_settings. */
    private record Parameter(String setting, String unit, String context, String source) {}

    private Parameter parameter(String name) throws SQLException {
        return Jdbc.rows(connection, "SELECT setting, unit, context, source FROM pg_settings WHERE name = ?", name)
                .stream()
                .map(row -> new Parameter(row.get(0), row.get(1), row.get(2), row.get(3)))
                .findFirst()
                .orElseThrow(() -> new SQLException("There is no setting " + name + "."));
    }

    @Override
    public Set<String> names() throws SQLException {
        return Jdbc.rows(connection, "SELECT name FROM pg_settings").stream()
                .map(List::getFirst)
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<Pool> pool() throws SQLException {
        long page = Long.parseLong(parameter("block_size").setting());
        return Optional.of(
                new Pool(POOL, Long.parseLong(parameter(POOL).setting()) * page, MINIMUM_PAGES * page, page, page));
    }

    @Override
    public String spell(String name, String value) throws SQLException {
        String bytes = Values.expandSize(value);
        if (!parameter(name).unit().endsWith("B") || bytes.equals(value) || !bytes.matches("\\d{1,18}")) {
            return value;
        }
        long size = Long.parseLong(bytes);
        return size % (1 << 20) == 0 ? (size >> 20) + "MB" : size % 1024 == 0 ? (size >> 10) + "kB" : size + "B";
    }

    @Override
    public String read(String name) throws SQLException {
        return Jdbc.value(connection, "SELECT current_setting(?)", name);
    }

    @Override
    public boolean holds(String name, String value) throws SQLException {
        Parameter parameter = parameter(name);
        if (Values.same(value, parameter.setting())) {
            return true;
        }
        if (name.equals("wal_compression") && parameter.setting().equals("pglz")) {
            return Values.truth(value).orElse(false);
        }
        // The server rounds a quantity to the parameter's own unit.
        double units = quantity(value) / quantity(parameter.unit());
        return Values.isNumber(parameter.setting()) && Math.abs(units - Double.parseDouble(parameter.setting())) <= 0.5;
    }

    /** Returns bytes or milliseconds, or NaN for text without a unit. */
    private static double quantity(String text) {
        Matcher matcher = QUANTITY.matcher(text);
        return matcher.matches()
                ? Double.parseDouble(Objects.requireNonNullElse(matcher.group(1), "1"))
                        * UNITS.getOrDefault(matcher.group(2), Double.NaN)
                : Double.NaN;
    }

    @Override
    public Way way(String name, String value) throws SQLException {
        Parameter parameter = parameter(name);
        return switch (parameter.context()) {
            case "user", "superuser" -> perSession(name, value);
            case "sighup" -> {
                if (parameter.source().equals("command line")) {
                    yield new Way.ByHand("the server's command line sets it, and must no longer do so");
                }
                yield read("is_superuser").equals("on")
                        ? new Way.Online()
                        : new Way.ByHand("this user is no superuser");
            }
            default -> new Way.ByHand("it cannot change while the server runs");
        };
    }

    private Way perSession(String name, String value) throws SQLException {
        String statement = "SELECT set_config(" + Values.quote(name) + ", " + Values.quote(value) + ", false)";
        try {
            execute(statement);
            return new Way.PerSession(statement);
        } catch (SQLException error) {
            if (NO_PRIVILEGE.equals(error.getSQLState())) {
                return new Way.ByHand("this user is no superuser");
            }
            throw error;
        }
    }

    @Override
    public Optional<String> saved(String name) throws SQLException {
        String sql =
                "SELECT setting FROM pg_file_settings WHERE lower(name) = lower(?) AND sourcefile LIKE '%postgresql.auto.conf'"
                        + " ORDER BY seqno DESC";
        return Jdbc.rows(connection, sql, name).stream().map(List::getFirst).findFirst();
    }

    @Override
    public void write(String name, Optional<String> value, BooleanSupplier giveUp) throws SQLException {
        String loadTime = "SELECT pg_conf_load_time()::text";
        String before = Jdbc.value(connection, loadTime);
        execute("ALTER SYSTEM SET " + name + " = " + value.map(Values::quote).orElse("DEFAULT"));
        execute("SELECT pg_reload_conf()");
        long start = System.nanoTime();
        while (Jdbc.value(connection, loadTime).equals(before)
                && !giveUp.getAsBoolean()
                && System.nanoTime() - start < RELOAD_LIMIT.toNanos()) {
            Processes.pause();
        }
    }

    @Override
    public String byHand(String name, String value) {
        return "As a superuser, run ALTER SYSTEM SET " + name + " = " + Values.quote(value) + " and restart the server";
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
