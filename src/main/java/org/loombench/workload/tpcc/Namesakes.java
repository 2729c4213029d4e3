package org.loombench.workload.tpcc;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Picks among customers of one last name. The order is by code point, whatever the database's collation. */
final class Namesakes {
    private Namesakes() {}

    /** Sorts by first name, and returns number ceil(n / 2) counting from 1 (2.5.2.2). */
    static <T> T middle(List<T> customers, Function<T, String> firstName) {
        customers.sort(Comparator.comparing(firstName));
        return customers.get((customers.size() - 1) / 2);
    }
}
