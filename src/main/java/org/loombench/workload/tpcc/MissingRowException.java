package org.loombench.workload.tpcc;

/** An input names a warehouse, district, customer or order that is not in the database. Nothing was changed. */
public final class MissingRowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MissingRowException(String message) {
        super(message);
    }
}
