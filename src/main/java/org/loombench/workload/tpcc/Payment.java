package org.loombench.workload.tpcc;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The input of a Payment (2.5.1). Exactly one of {@code customer} and {@code lastName} is given. */
public record Payment(
        int warehouse,
        int district,
        int customerWarehouse,
        int customerDistrict,
        @Nullable Integer customer,
        @Nullable String lastName,
        long amountCents) {
    public Payment {
        Inputs.id("warehouse", warehouse);
        Inputs.district("district", district);
        Inputs.id("customerWarehouse", customerWarehouse);
        Inputs.district("customerDistrict", customerDistrict);
        Inputs.customer(customer, lastName);
        Inputs.within("amountCents", amountCents, Inputs.LEAST_PAYMENT_CENTS, Inputs.MOST_PAYMENT_CENTS);
    }

    /** What the terminal shows (2.5.3). */
    public record Reply(Instant date, Address warehouseAddress, Address districtAddress, Payer customer) {}

    /**
     * The customer, after the payment.
     *
     * @param data the first 200 characters of c_data if the credit is BC, and otherwise empty
     */
    public record Payer(
            int id,
            String firstName,
            String middleName,
            String lastName,
            Address address,
            String phone,
            Instant since,
            String credit,
            long creditLimitCents,
            int discountBasisPoints,
            long balanceCents,
            String data) {}
}
