package org.loombench.workload.tpcc;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The size of a database (4.3.3.1).
 *
 * @param shrink divides the items, customers and orders; only 1 gives TPC-C's population
 */
public record Population(int warehouses, int shrink) {
    static final int MOST_WAREHOUSES = 10_000_000;
    static final int MOST_SHRINK = 1000;

    public Population {
        Inputs.within("warehouses", warehouses, 1, MOST_WAREHOUSES);
        Inputs.within("shrink", shrink, 1, MOST_SHRINK);
    }

    int items() {
        return 100_000 / shrink;
    }

    /** Returns the customers of a district, each of whom starts with one order. */
    int customers() {
        return 3000 / shrink;
    }

    int lastNames() {
        return 1000 / shrink;
    }

    /** Returns how many of a district's first orders are delivered. */
    int deliveredOrders() {
        return customers() * 7 / 10;
    }

    Map<String, String> shape() {
        Map<String, String> shape = new LinkedHashMap<>();
        shape.put("warehouses", Integer.toString(warehouses));
        shape.put("shrink", Integer.toString(shrink));
        return shape;
    }
}
