package org.loombench.api;

/** One connection to a database, used by one thread at a time. Implemented by Loombench. */
public interface Session extends AutoCloseable {
    /** Cuts the connection from another thread, without waiting, so that a blocked call fails. */
    void abort();

    @Override
    void close();
}
