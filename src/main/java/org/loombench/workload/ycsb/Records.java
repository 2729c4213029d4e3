package org.loombench.workload.ycsb;

/** YCSB's port. Each call is one transaction. Those that return a boolean say whether the row was there. */
interface Records {
    boolean read(int key) throws Exception;

    void insert(int key, Fields fields) throws Exception;

    boolean scan(int firstKey, int length) throws Exception;

    boolean update(int key, Fields fields) throws Exception;

    void delete(int key) throws Exception;

    void insertAndDelete(int key, Fields fields) throws Exception;

    boolean readModifyWrite(int key, Fields fields) throws Exception;

    boolean canScan();

    /** Returns the highest key, or 0 if there is none. */
    long highestKey() throws Exception;

    /** Counts the rows whose keys are from 0 and below a limit. */
    long countBelow(int limit) throws Exception;
}
