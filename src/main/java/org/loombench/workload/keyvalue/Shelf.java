package org.loombench.workload.keyvalue;

import org.jspecify.annotations.Nullable;

/** The port of {@code keyvalue}: documents by number. Each call commits by itself. */
interface Shelf {
    String TABLE = "kv_documents";

    void write(long number, byte[] json) throws Exception;

    byte @Nullable [] read(long number) throws Exception;

    void delete(long number) throws Exception;

    long count() throws Exception;

    void clear() throws Exception;
}
