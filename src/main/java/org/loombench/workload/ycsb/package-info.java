/** The Yahoo! Cloud Serving Benchmark's core workloads, on SQL databases and key-value stores. */
@NullMarked
package org.loombench.workload.ycsb;

import org.jspecify.annotations.NullMarked;
