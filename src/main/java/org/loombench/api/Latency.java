package org.loombench.api;

/**
 * Response times in milliseconds.
 *
 * @param mean the mean
 * @param p50 the median
 * @param p90 the 90th percentile
 * @param p95 the 95th percentile
 * @param p99 the 99th percentile
 * @param p999 the 99.9th percentile
 * @param max the longest
 */
public record Latency(double mean, double p50, double p90, double p95, double p99, double p999, double max) {}
