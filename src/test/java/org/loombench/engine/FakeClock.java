package org.loombench.engine;

import java.time.Duration;

/** Time that moves only when it is told to. */
final class FakeClock implements Clock {
    private long nanos;

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public void park(long waitNanos) {
        nanos += waitNanos;
    }

    void spend(Duration time) {
        park(time.toNanos());
    }
}
