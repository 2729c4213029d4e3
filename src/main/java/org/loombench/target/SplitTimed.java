package org.loombench.target;

import org.jspecify.annotations.Nullable;

/** A session that can tell where the time of its last transaction went. */
public interface SplitTimed {
    /** Returns the split of the transaction that just ended, or null if this session does not take it. */
    @Nullable
    Split lastSplit();

    record Split(long beginNanos, long queryNanos, long commitNanos) {}
}
