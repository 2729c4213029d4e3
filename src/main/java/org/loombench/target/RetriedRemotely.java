package org.loombench.target;

import java.util.Map;

/** A session whose server does the retrying. */
public interface RetriedRemotely {
    /** Returns how often the server replayed the transaction that just ended or threw, by cause. */
    Map<String, Long> lastRetries();
}
