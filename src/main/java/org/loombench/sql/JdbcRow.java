package org.loombench.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.loombench.api.sql.Row;
import org.loombench.api.sql.RowReader;

/** The current row of the result set that a link is reading. */
final class JdbcRow implements Row {
    private static final UUID NIL = new UUID(0, 0);

    private final Wire wire;
    private @Nullable ResultSet current;

    JdbcRow(Wire wire) {
        this.wire = wire;
    }

    /** Shows each row to a reader, closes the result set, and returns the number of rows. */
    int readAll(ResultSet rows, RowReader reader) throws SQLException {
        current = rows;
        try (rows) {
            int count = 0;
            for (; rows.next(); count++) {
                reader.read(this);
            }
            return count;
        } finally {
            current = null;
        }
    }

    private ResultSet rows() {
        return Objects.requireNonNull(current, "A row is valid only while its reader is called.");
    }

    @Override
    public int columns() throws SQLException {
        return rows().getMetaData().getColumnCount();
    }

    @Override
    public String label(int column) throws SQLException {
        return rows().getMetaData().getColumnLabel(column);
    }

    @Override
    public boolean isNull(int column) throws SQLException {
        return rows().getObject(column) == null;
    }

    @Override
    public int integer(int column) throws SQLException {
        // Some drivers' getInt drops the high bits in silence.
        return Math.toIntExact(rows().getLong(column));
    }

    @Override
    public long bigint(int column) throws SQLException {
        return rows().getLong(column);
    }

    @Override
    public long decimal(int column, int scale) throws SQLException {
        return wire.readDecimal(rows(), column, scale);
    }

    @Override
    public String text(int column) throws SQLException {
        return Objects.requireNonNullElse(rows().getString(column), "");
    }

    @Override
    public long timestamp(int column) throws SQLException {
        return wire.readTimestamp(rows(), column);
    }

    @Override
    public UUID uuid(int column) throws SQLException {
        String text = rows().getString(column);
        return text == null ? NIL : UUID.fromString(text);
    }

    @Override
    public @Nullable Object object(int column) throws SQLException {
        return rows().getObject(column);
    }
}
