package org.loombench.engine;

/** An unbroken stretch of measured time. A transaction counts only if it lies wholly inside one (TPC-C 5.4.2). */
final class Window {
    private volatile long endNanos = Long.MAX_VALUE;

    boolean holds(long nanos) {
        return nanos <= endNanos;
    }

    void endAt(long nanos) {
        endNanos = nanos;
    }
}
