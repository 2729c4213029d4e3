package org.loombench.sql;

import java.sql.SQLException;

/** Where one session gets the link for each transaction. */
public interface LinkSource {
    /** Waits until a transaction may start, and returns its link. */
    Link acquire(boolean writes) throws SQLException;

    /**
     * Gives the link back after its transaction.
     *
     * @param usable false if the transaction could not be rolled back
     */
    void release(Link link, boolean usable);

    /** Makes a blocked call fail, from another thread and without waiting. */
    void abort();

    /** Ends the session, which holds no link. */
    void close();
}
