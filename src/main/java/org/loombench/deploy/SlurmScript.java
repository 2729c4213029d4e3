package org.loombench.deploy;

import java.nio.file.Path;

/** The batch script of a job. */
public final class SlurmScript {
    private SlurmScript() {}

    /** Takes the jar's path on the compute nodes. */
    public static String of(Job job, Path jar) {
        String shards = Integer.toString(job.shards());
        String secrets = String.join(" ", job.config().secrets());
        return """
                #!/bin/bash
                # Loads, runs and merges a Loombench benchmark. Submit it from a folder that all nodes share:
                #   sbatch --time=MINUTES THIS-FILE
                %s#SBATCH --job-name=loombench-%s
                #SBATCH --ntasks=%s
                #SBATCH --nodes=1-%s
                #SBATCH --exclusive
                #SBATCH --no-requeue
                set -euo pipefail

                jar=%s
                secrets=(%s)
                %s
                print_config() {
                  cat <<'END_OF_CONFIG'
                %sEND_OF_CONFIG
                }

                %s""".formatted(
                        secrets.isEmpty() ? "" : "# Export these first: " + secrets + "\n",
                        job.name(),
                        shards,
                        shards,
                        Quoting.shell(jar.toString()),
                        secrets,
                        job.variables(),
                        job.config().yaml(),
                        Job.script("slurm.bash"));
    }
}
