package org.loombench.api;

/**
 * A rule of a benchmark's specification, held against a run.
 *
 * @param rule the rule, with its clause
 * @param limit what it allows
 * @param measured what the run did, or why that cannot be judged
 * @param status how it came out
 */
public record Rule(String rule, String limit, String measured, Verdict status) {}
