package org.loombench.api;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A session on a key-value store. Each call commits by itself. Implemented by Loombench.
 *
 * <p>Each table of a dataset has keys of its own. A load makes a row's first cell its key, through {@link #key} if it
 * is a whole number. The other cells are its value: each is a 32-bit big-endian length, -1 for a null, and then its text
 * in UTF-8.
 */
public interface KeyValue extends Session {
    /** Returns the key of a number that is not negative: 19 digits, so that keys sort as their numbers do. */
    static String key(long number) {
        String digits = Long.toString(number);
        return "0".repeat(19 - digits.length()) + digits;
    }

    /** Returns the key's value, or null if it has none. */
    byte @Nullable [] get(String table, String key) throws Exception;

    /** Sets the key's value. */
    void put(String table, String key, byte[] value) throws Exception;

    /** Removes the key. */
    void delete(String table, String key) throws Exception;

    /** Returns whether this store keeps its keys in order, and so can {@link #scan}. */
    boolean ordered();

    /** Returns the values of up to {@code limit} of a table's keys in order, starting at {@code firstKey}. */
    List<byte[]> scan(String table, String firstKey, int limit) throws Exception;

    /** Visits all of a table's keys, in any order. A key may come twice. */
    void keys(String table, Consumer<String> visitor) throws Exception;
}
