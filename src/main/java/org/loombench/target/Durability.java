package org.loombench.target;

/** The worst event that an acknowledged commit survives. */
public enum Durability {
    UNKNOWN,
    NOTHING,
    PROCESS_CRASH,
    POWER_CUT
}
