package org.loombench.workload.ycsb;

import java.util.List;

/** The transaction types, with BenchBase's names and in its order. */
enum Operation {
    READ("ReadRecord"),
    INSERT("InsertRecord"),
    SCAN("ScanRecord"),
    UPDATE("UpdateRecord"),
    DELETE("DeleteRecord"),
    READ_MODIFY_WRITE("ReadModifyWriteRecord");

    static final List<Operation> ALL = List.of(values());

    final String label;

    Operation(String label) {
        this.label = label;
    }
}
