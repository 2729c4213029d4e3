package org.loombench.load;

import org.jspecify.annotations.Nullable;
import org.loombench.api.BenchmarkException;
import org.loombench.api.data.Column;
import org.loombench.api.data.ColumnType;
import org.loombench.api.data.RowSink;
import org.loombench.api.data.Table;

/** Counts rows, and holds each cell against its column: a bulk encoder would turn a slip into wrong data. */
final class CheckedSink implements RowSink {
    private final Table table;
    private final ColumnType[] types;
    private final RowSink sink;
    private int column;
    private long rows;

    CheckedSink(Table table, RowSink sink) {
        this.table = table;
        this.types = table.columns().stream().map(Column::type).toArray(ColumnType[]::new);
        this.sink = sink;
    }

    long rows() {
        require(column == 0, "an unfinished row");
        return rows;
    }

    @Override
    public RowSink whole(long value) {
        ColumnType type = type();
        next(type == ColumnType.BIGINT || (type == ColumnType.INTEGER && value == (int) value), "a whole number");
        sink.whole(value);
        return this;
    }

    @Override
    public RowSink decimal(long unscaled) {
        next(type() == ColumnType.DECIMAL && unscaled != Long.MIN_VALUE, "a decimal");
        sink.decimal(unscaled);
        return this;
    }

    @Override
    public RowSink text(byte[] utf8, int offset, int length) {
        ColumnType type = type();
        next(type == ColumnType.TEXT || type == ColumnType.FIXED_TEXT || type == ColumnType.LONG_TEXT, "a text");
        sink.text(utf8, offset, length);
        return this;
    }

    @Override
    public RowSink timestamp(long epochMillis) {
        next(type() == ColumnType.TIMESTAMP, "a timestamp");
        sink.timestamp(epochMillis);
        return this;
    }

    @Override
    public RowSink uuid(long highBits, long lowBits) {
        next(type() == ColumnType.UUID, "a UUID");
        sink.uuid(highBits, lowBits);
        return this;
    }

    @Override
    public RowSink none() {
        next(column < types.length && table.columns().get(column).nullable(), "a null");
        sink.none();
        return this;
    }

    @Override
    public void endRow() {
        require(column == types.length, "a row with too few cells");
        sink.endRow();
        column = 0;
        rows++;
    }

    private @Nullable ColumnType type() {
        return column < types.length ? types[column] : null;
    }

    private void next(boolean fits, String what) {
        if (!fits) {
            require(column < types.length, "a row with too many cells");
            require(
                    false,
                    what + " that does not fit the column "
                            + table.columns().get(column).name());
        }
        column++;
    }

    private void require(boolean holds, String what) {
        if (!holds) {
            throw new BenchmarkException("Cannot load the table " + table.name() + ": the workload made " + what + ".");
        }
    }
}
