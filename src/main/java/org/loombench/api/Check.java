package org.loombench.api;

/**
 * The outcome of a check of the database.
 *
 * @param name what was checked
 * @param status how it came out
 * @param detail where it failed and with which values, or why it was skipped
 */
public record Check(String name, Verdict status, String detail) {
    /** Makes a check that holds. */
    public static Check pass(String name) {
        return new Check(name, Verdict.PASS, "");
    }

    /** Makes a check that does not hold. */
    public static Check fail(String name, String detail) {
        return new Check(name, Verdict.FAIL, detail);
    }

    /** Makes a check that could not be judged. */
    public static Check skip(String name, String reason) {
        return new Check(name, Verdict.SKIP, reason);
    }
}
