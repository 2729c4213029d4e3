package org.loombench.engine;

import java.util.concurrent.locks.LockSupport;

/** The engine's time, passed in so that tests can drive it. */
public interface Clock {
    /** Returns nanoseconds since this clock was made. */
    long nanos();

    /** Waits so long at most; it may return early, and does when the thread is unparked. */
    void park(long nanos);

    static Clock system() {
        long origin = System.nanoTime();
        return new Clock() {
            @Override
            public long nanos() {
                return System.nanoTime() - origin;
            }

            @Override
            public void park(long nanos) {
                LockSupport.parkNanos(nanos);
            }
        };
    }
}
