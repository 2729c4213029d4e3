package com.example.h2;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.Map;
import org.loombench.api.data.Column;
import org.loombench.api.sql.Counter;
import org.loombench.api.sql.Dialect;
import org.loombench.api.sql.ErrorKind;

/** Only {@code name} and {@code accepts} are required. The rest is where H2 differs from the defaults. */
public final class H2Dialect implements Dialect {
    @Override
    public String name() {
        return "h2";
    }

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:h2:");
    }

    @Override
    public String columnType(Column column) {
        return switch (column.type()) {
            case UUID -> "UUID"; // 16 bytes, where the default takes 36.
            case LONG_TEXT -> "VARCHAR"; // Kept in the row, unlike a CLOB.
            default -> Dialect.super.columnType(column);
        };
    }

    @Override
    public ErrorKind classify(SQLException error) {
        return switch (error.getErrorCode()) {
            case 90131 -> ErrorKind.SERIALIZATION; // Concurrent update
            case 90007, 90067, 90098, 90121 -> ErrorKind.CONNECTION_LOST; // Closed, broken or shutting down
            default -> Dialect.super.classify(error);
        };
    }

    @Override
    public Map<String, String> connectionProperties() {
        // Loombench closes the database itself, after it has written the results of an interrupted run.
        return Map.of("DB_CLOSE_ON_EXIT", "FALSE", "LOCK_TIMEOUT", "10000");
    }

    @Override
    public Map<Counter, Long> counters(Connection connection) throws SQLException {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT setting_name, setting_value FROM information_schema.settings")) {
            while (rows.next()) {
                switch (rows.getString(1)) {
                    case "info.FILE_READ" -> counters.put(Counter.PAGES_READ, rows.getLong(2));
                    case "info.CACHE_MAX_SIZE" -> counters.put(Counter.BUFFER_POOL_BYTES, rows.getLong(2) << 20);
                    case "info.CACHE_SIZE" -> counters.put(Counter.BUFFER_USED_BYTES, rows.getLong(2) << 20);
                    default -> {}
                }
            }
        }
        return counters;
    }
}
