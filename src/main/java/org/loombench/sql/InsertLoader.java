package org.loombench.sql;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Types;
import java.util.Collections;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Consumer;
import org.loombench.api.data.Column;
import org.loombench.api.data.RowSink;
import org.loombench.api.data.Table;
import org.loombench.api.sql.BulkLoader;
import org.loombench.load.BulkPath;
import org.loombench.load.SchemaStyle;
import org.loombench.load.SinkException;

/** Loads by multi-row INSERT, which every database takes. */
public final class InsertLoader implements BulkLoader {
    private static final int DEFAULT_ROWS = 128;

    /** Below the limits of the common drivers. */
    private static final int MOST_PARAMETERS = 2000;

    private static final int MOST_TEXT_BYTES = 1 << 20;

    private final Wire wire;
    private final OptionalInt batchRows;

    private InsertLoader(Wire wire, OptionalInt batchRows) {
        this.wire = wire;
        this.batchRows = batchRows;
    }

    public static BulkPath path(Wire wire, OptionalInt batchRows) {
        return new BulkPath("multi-row INSERT", new InsertLoader(wire, batchRows));
    }

    @Override
    public long load(Connection connection, Table table, Consumer<RowSink> rows) throws SQLException {
        try (Sink sink = new Sink(connection, table)) {
            rows.accept(sink);
            sink.flush();
            return sink.stored;
        }
    }

    private final class Sink implements RowSink, AutoCloseable {
        private final Connection connection;
        private final Table table;
        private final int fullRows;
        private final Parameters cells = new Parameters();
        private final PreparedStatement full;
        private int rows;
        private int textBytes;
        private long stored;

        Sink(Connection connection, Table table) throws SQLException {
            this.connection = connection;
            this.table = table;
            fullRows = Math.max(
                    1,
                    Math.min(
                            batchRows.orElse(DEFAULT_ROWS),
                            MOST_PARAMETERS / table.columns().size()));
            full = prepare(fullRows);
        }

        private PreparedStatement prepare(int count) throws SQLException {
            String row = "(" + "?,".repeat(table.columns().size() - 1) + "?)";
            return connection.prepareStatement("INSERT INTO " + table.name() + " " + SchemaStyle.columnList(table)
                    + " VALUES " + String.join(",", Collections.nCopies(count, row)));
        }

        private Column column() {
            return table.columns().get(cells.size() % table.columns().size());
        }

        @Override
        public RowSink whole(long value) {
            cells.bigint(value);
            return this;
        }

        @Override
        public RowSink decimal(long unscaled) {
            cells.decimal(unscaled, column().scale());
            return this;
        }

        @Override
        public RowSink text(byte[] utf8, int offset, int length) {
            textBytes += length;
            cells.text(new String(utf8, offset, length, StandardCharsets.UTF_8));
            return this;
        }

        @Override
        public RowSink timestamp(long epochMillis) {
            cells.timestamp(epochMillis);
            return this;
        }

        @Override
        public RowSink uuid(long highBits, long lowBits) {
            cells.uuid(new UUID(highBits, lowBits));
            return this;
        }

        @Override
        public RowSink none() {
            cells.none(
                    switch (column().type()) {
                        case INTEGER -> Types.INTEGER;
                        case BIGINT -> Types.BIGINT;
                        case DECIMAL -> Types.DECIMAL;
                        case TIMESTAMP -> Types.TIMESTAMP;
                        case UUID -> Types.NULL;
                        case FIXED_TEXT, TEXT, LONG_TEXT -> Types.VARCHAR;
                    });
            return this;
        }

        @Override
        public void endRow() {
            if (++rows == fullRows || textBytes > MOST_TEXT_BYTES) {
                try {
                    flush();
                } catch (SQLException error) {
                    throw new SinkException(error);
                }
            }
        }

        void flush() throws SQLException {
            if (rows == fullRows) {
                send(full);
            } else if (rows > 0) {
                try (PreparedStatement rest = prepare(rows)) {
                    send(rest);
                }
            }
        }

        private void send(PreparedStatement statement) throws SQLException {
            cells.bind(statement, wire, 0, cells.size());
            stored += statement.executeUpdate();
            SQLWarning warning = statement.getWarnings();
            if (warning != null) {
                throw new SQLException("The server changed a value: " + warning.getMessage(), "22000");
            }
            cells.clear();
            rows = 0;
            textBytes = 0;
        }

        @Override
        public void close() throws SQLException {
            full.close();
        }
    }
}
