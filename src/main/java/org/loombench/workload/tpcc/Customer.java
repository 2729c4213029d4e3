package org.loombench.workload.tpcc;

/** A customer, as Order-Status and the lookup by last name show one. */
public record Customer(int id, String firstName, String middleName, String lastName, long balanceCents) {}
