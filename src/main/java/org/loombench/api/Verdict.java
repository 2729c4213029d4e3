package org.loombench.api;

/** How a check or a rule came out. */
public enum Verdict {
    /** It holds. */
    PASS,
    /** It does not hold. */
    FAIL,
    /** It could not be judged. */
    SKIP
}
