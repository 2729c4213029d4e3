package org.loombench.workload.tpcc;

import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** The input of a New-Order (2.4.1): 1 to 15 lines for a customer of the district. */
public record NewOrder(int warehouse, int district, int customer, List<Line> lines) {
    public NewOrder {
        Inputs.id("warehouse", warehouse);
        Inputs.district("district", district);
        Inputs.id("customer", customer);
        Inputs.within("the number of lines", lines == null ? 0 : lines.size(), 1, Inputs.MOST_LINES);
        for (Line line : Objects.requireNonNull(lines)) {
            if (line == null) {
                throw new IllegalArgumentException("lines must not hold a null");
            }
        }
        lines = List.copyOf(lines);
    }

    public record Line(int item, int supplyWarehouse, int quantity) {
        public Line {
            Inputs.id("item", item);
            Inputs.id("supplyWarehouse", supplyWarehouse);
            Inputs.within("quantity", quantity, 1, Inputs.MOST_QUANTITY);
        }
    }

    /**
     * What the terminal shows (2.4.3).
     *
     * @param committed false if an item does not exist: the order was rolled back, and has no lines and no total
     */
    public record Reply(
            boolean committed,
            int order,
            Instant entryDate,
            String customerLastName,
            String customerCredit,
            int discountBasisPoints,
            int warehouseTaxBasisPoints,
            int districtTaxBasisPoints,
            List<PricedLine> lines,
            long totalCents) {}

    /**
     * A line of the reply.
     *
     * @param stockQuantity what is left after this line
     * @param brandGeneric B or G
     */
    public record PricedLine(
            int item,
            int supplyWarehouse,
            int quantity,
            String itemName,
            int stockQuantity,
            String brandGeneric,
            long priceCents,
            long amountCents) {}

    int remoteLines() {
        int remote = 0;
        for (int i = 0; i < lines.size(); i++) {
            remote += lines.get(i).supplyWarehouse() == warehouse ? 0 : 1;
        }
        return remote;
    }
}
