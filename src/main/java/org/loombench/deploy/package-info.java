/** Writes the Slurm script or the Kubernetes manifest that loads, runs and merges a benchmark's shards. */
@NullMarked
package org.loombench.deploy;

import org.jspecify.annotations.NullMarked;
