package org.loombench.workload.ycsb;

/** The core workloads: a main operation with its percentage, and another for the rest. */
enum Profile {
    A(Operation.READ, 50, Operation.UPDATE),
    B(Operation.READ, 95, Operation.UPDATE),
    C(Operation.READ, 100, Operation.UPDATE),
    D(Operation.READ, 95, Operation.INSERT),
    E(Operation.SCAN, 95, Operation.INSERT),
    F(Operation.READ, 50, Operation.READ_MODIFY_WRITE);

    private final Operation main;
    private final int percent;
    private final Operation other;

    Profile(Operation main, int percent, Operation other) {
        this.main = main;
        this.percent = percent;
        this.other = other;
    }

    int weight(Operation operation) {
        return operation == main ? percent : operation == other ? 100 - percent : 0;
    }

    Keys.Distribution distribution() {
        return this == D ? Keys.Distribution.LATEST : Keys.Distribution.ZIPFIAN;
    }
}
