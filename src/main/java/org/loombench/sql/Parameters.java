package org.loombench.sql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Values that wait to be bound, in arrays that are used again and again. */
final class Parameters {
    private static final byte INTEGER = -1;
    private static final byte BIGINT = -2;
    private static final byte TEXT = -3;
    private static final byte TIMESTAMP = -4;
    private static final byte IDENTIFIER = -5;
    private static final byte OBJECT = -6;
    private static final byte NULL = -7;

    /** One of the constants above, or a decimal's scale. */
    private byte[] kinds = new byte[32];

    private long[] numbers = new long[32];
    private @Nullable Object[] objects = new Object[32];
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void integer(int value) {
        addNumber(INTEGER, value);
    }

    void bigint(long value) {
        addNumber(BIGINT, value);
    }

    void decimal(long unscaled, int scale) {
        if (scale < 0 || scale > 18) {
            throw new IllegalArgumentException("A decimal's scale is from 0 to 18, not " + scale + ".");
        }
        addNumber((byte) scale, unscaled);
    }

    void timestamp(long epochMillis) {
        addNumber(TIMESTAMP, epochMillis);
    }

    /** Adds a null of one of {@link java.sql.Types}. */
    void none(int type) {
        addNumber(NULL, type);
    }

    void text(String value) {
        addObject(TEXT, value);
    }

    void uuid(UUID value) {
        addObject(IDENTIFIER, value);
    }

    void object(@Nullable Object value) {
        addObject(OBJECT, value);
    }

    /** Binds a range of the values as a statement's parameters, from its first. */
    void bind(PreparedStatement statement, Wire wire, int from, int to) throws SQLException {
        for (int i = from; i < to; i++) {
            int index = i - from + 1;
            switch (kinds[i]) {
                case INTEGER -> statement.setInt(index, (int) numbers[i]);
                case BIGINT -> statement.setLong(index, numbers[i]);
                case TEXT -> statement.setString(index, (String) objects[i]);
                case TIMESTAMP -> wire.bindTimestamp(statement, index, numbers[i]);
                case IDENTIFIER -> wire.bindUuid(statement, index, (UUID) Objects.requireNonNull(objects[i]));
                case OBJECT -> wire.bindObject(statement, index, objects[i]);
                case NULL -> statement.setNull(index, (int) numbers[i]);
                default -> wire.bindDecimal(statement, index, numbers[i], kinds[i]);
            }
        }
    }

    private void addNumber(byte kind, long value) {
        int slot = add(kind);
        numbers[slot] = value;
    }

    private void addObject(byte kind, @Nullable Object value) {
        int slot = add(kind);
        objects[slot] = value;
    }

    private int add(byte kind) {
        if (size == kinds.length) {
            kinds = Arrays.copyOf(kinds, size * 2);
            numbers = Arrays.copyOf(numbers, size * 2);
            objects = Arrays.copyOf(objects, size * 2);
        }
        kinds[size] = kind;
        return size++;
    }
}
