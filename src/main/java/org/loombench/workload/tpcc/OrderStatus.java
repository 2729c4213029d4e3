package org.loombench.workload.tpcc;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input of an Order-Status (2.6.1). Exactly one of {@code customer} and {@code lastName} is given. */
public record OrderStatus(
        int warehouse,
        int district,
        @Nullable Integer customer,
        @Nullable String lastName) {
    public OrderStatus {
        Inputs.id("warehouse", warehouse);
        Inputs.district("district", district);
        Inputs.customer(customer, lastName);
    }

    /** The customer's latest order (2.6.3). It has no carrier until it is delivered. */
    public record Reply(
            Customer customer,
            int order,
            Instant entryDate,
            @Nullable Integer carrier,
            List<Line> lines) {}

    public record Line(
            int item,
            int supplyWarehouse,
            int quantity,
            long amountCents,
            @Nullable Instant deliveryDate) {}
}
