package org.loombench.workload.tpcc;

/** The input of a Stock-Level (2.8.1). */
public record StockLevel(int warehouse, int district, int threshold) {
    public StockLevel {
        Inputs.id("warehouse", warehouse);
        Inputs.district("district", district);
        Inputs.within("threshold", threshold, 10, 20);
    }

    /** How many distinct items of the district's last 20 orders are stocked below the threshold. */
    public record Reply(int lowStock) {}
}
