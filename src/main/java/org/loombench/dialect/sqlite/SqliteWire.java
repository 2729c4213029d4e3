package org.loombench.dialect.sqlite;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.Set;
import java.util.stream.IntStream;
import org.loombench.api.sql.Dialect;
import org.loombench.api.sql.Sql;
import org.loombench.sql.Wire;

/** Transactions are begun by SQL: the driver's own would hold the write lock between them. */
final class SqliteWire extends Wire {
    private static final Sql BEGIN_WRITE = new Sql("begin-write", "BEGIN IMMEDIATE");
    private static final Sql BEGIN_READ = new Sql("begin-read", "BEGIN");
    private static final double[] POWERS = IntStream.rangeClosed(0, 18)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();

    SqliteWire(Dialect dialect) {
        super(dialect, Set.of());
    }

    @Override
    protected Sql begin(boolean writes) {
        return writes ? BEGIN_WRITE : BEGIN_READ;
    }

    @Override
    protected boolean embedded() {
        return true;
    }

    @Override
    protected boolean alreadyRolledBack(SQLException error) {
        return String.valueOf(error.getMessage()).contains("no transaction is active");
    }

    @Override
    protected void execute(Statement statement, String text) throws SQLException {
        // Unlike execute, this runs every statement of the text.
        statement.executeUpdate(text);
    }

    @Override
    protected void bindDecimal(PreparedStatement statement, int index, long unscaled, int scale) throws SQLException {
        statement.setDouble(index, (double) unscaled / POWERS[scale]);
    }

    @Override
    protected long readDecimal(ResultSet rows, int column, int scale) throws SQLException {
        return Math.round(rows.getDouble(column) * POWERS[scale]);
    }

    @Override
    protected void bindTimestamp(PreparedStatement statement, int index, long epochMillis) throws SQLException {
        statement.setLong(index, epochMillis);
    }

    @Override
    protected long readTimestamp(ResultSet rows, int column) throws SQLException {
        return switch (rows.getObject(column)) {
            case null -> 0;
            // CURRENT_TIMESTAMP gives a text, which as a number would be its year.
            case String text -> epochMillis(LocalDateTime.parse(text.replace(' ', 'T')));
            case Number number -> number.longValue();
            default -> throw new SQLException("Column " + column + " holds no timestamp.");
        };
    }
}
