package org.loombench.workload.tpcc;

import java.util.List;

/** Asks for a district's customers of one last name. */
public record CustomerLookup(int warehouse, int district, String lastName) {
    public CustomerLookup {
        Inputs.id("warehouse", warehouse);
        Inputs.district("district", district);
        Inputs.lastName(lastName);
    }

    public record Reply(List<Customer> customers) {}
}
