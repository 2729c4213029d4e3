package org.loombench.sql;

import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes the parameters of one statement. They count from 1. */
public interface Binder {
    void integer(int index, int value) throws SQLException;

    void bigint(int index, long value) throws SQLException;

    void decimal(int index, long unscaled, int scale) throws SQLException;

    void text(int index, String value) throws SQLException;

    /** Takes a text in an array that is used again as soon as this returns. */
    void text(int index, byte[] utf8) throws SQLException;

    void timestamp(int index, long epochMillis) throws SQLException;

    void uuid(int index, UUID value) throws SQLException;

    void object(int index, @Nullable Object value) throws SQLException;

    /** Takes a null of one of {@link java.sql.Types}. */
    void none(int index, int type) throws SQLException;
}
