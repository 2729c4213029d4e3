package org.loombench.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session on a key-value store. Each call commits by itself. */
public interface KeyValue extends Session {
    /** Returns the key's value, or null if it has none. */
    byte @Nullable [] get(String key) throws Exception;

    /** Sets the key's value. */
    void put(String key, byte[] value) throws Exception;

    /** Removes the key. */
    void delete(String key) throws Exception;

    /** Returns whether this store keeps its keys in order, and so can {@link #scan}. */
    boolean ordered();

    /** Returns the values of up to {@code limit} keys in order, starting at {@code firstKey}. */
    List<byte[]> scan(String firstKey, int limit) throws Exception;

    /** Counts the workload's keys. It may read them all. */
    long count() throws Exception;
}
