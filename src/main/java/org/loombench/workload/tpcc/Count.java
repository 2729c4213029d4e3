package org.loombench.workload.tpcc;

import org.loombench.api.Measurement;
import org.loombench.api.Tally;

/** What completed transactions tally. A constant's ordinal is its tally's index. */
enum Count {
    ORDER_LINES("orderLines"),
    REMOTE_ORDER_LINES("remoteOrderLines"),
    REMOTE_PAYMENTS("remotePayments"),
    PAYMENTS_BY_NAME("paymentsByName"),
    PAID_CENTS("paidCents"),
    ORDER_STATUSES_BY_NAME("orderStatusesByName"),
    DELIVERED_ORDERS("deliveredOrders"),
    SKIPPED_DISTRICTS("skippedDistricts"),
    SKIPPING_DELIVERIES("skippingDeliveries"),
    UNLOGGED_DELIVERIES("unloggedDeliveries");

    final String label;

    Count(String label) {
        this.label = label;
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }

    void add(Tally tally, long amount) {
        if (amount != 0) {
            tally.add(index(), amount);
        }
    }

    long measured(Measurement measurement) {
        return measurement.tally(index());
    }

    long inAll(Measurement measurement) {
        return measurement.tallyInAll(index());
    }
}
