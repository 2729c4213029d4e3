package org.loombench.workload.tpcc;

import java.time.Duration;
import java.util.List;
import org.loombench.api.Measurement;
import org.loombench.api.Outcome;
import org.loombench.api.TransactionType;

/** The five transactions, with their pacing and limits (5.2.5.7). A constant's ordinal is its type's index. */
enum Kind {
    // The minimums bind the measured mix, so each weight keeps a margin above its own.
    NEW_ORDER("NewOrder", 44, 0, 18, 12, 5),
    PAYMENT("Payment", 43.4, 43, 3, 12, 5),
    ORDER_STATUS("OrderStatus", 4.2, 4, 2, 10, 5),
    DELIVERY("Delivery", 4.2, 4, 2, 5, 5),
    STOCK_LEVEL("StockLevel", 4.2, 4, 2, 5, 20);

    static final List<Kind> ALL = List.of(values());

    final String label;
    final double weight;
    final int leastPercent;
    final int p90Seconds;
    private final int keyingSeconds;
    private final int thinkSeconds;

    Kind(String label, double weight, int leastPercent, int keyingSeconds, int thinkSeconds, int p90Seconds) {
        this.label = label;
        this.weight = weight;
        this.leastPercent = leastPercent;
        this.keyingSeconds = keyingSeconds;
        this.thinkSeconds = thinkSeconds;
        this.p90Seconds = p90Seconds;
    }

    TransactionType type(boolean waits) {
        return waits
                ? new TransactionType(
                        label, weight, Duration.ofSeconds(keyingSeconds), Duration.ofSeconds(thinkSeconds))
                : new TransactionType(label, weight);
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }

    /** Returns how many did their work in the measured window. Intended rollbacks count (5.1.2). */
    long completed(Measurement measurement) {
        return measurement.count(index(), Outcome.COMMITTED) + measurement.count(index(), Outcome.ROLLED_BACK);
    }
}
