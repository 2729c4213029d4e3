package org.loombench.workload.tpcc;

/** The address of a warehouse, district or customer. */
public record Address(String street1, String street2, String city, String state, String zip) {}
