package org.loombench.workload.tpcc;

import java.time.Instant;
import java.util.List;

/** The input of a Delivery (2.7.1). */
public record Delivery(int warehouse, int carrier) {
    public Delivery {
        Inputs.id("warehouse", warehouse);
        Inputs.within("carrier", carrier, 1, Inputs.CARRIERS);
    }

    /** The orders that were delivered, by district. A district without a new order is skipped, and not listed. */
    public record Reply(Instant date, List<Order> orders) {}

    public record Order(int district, int order, int customer, long amountCents) {}
}
