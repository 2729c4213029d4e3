package org.loombench.shard;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loombench.api.ConfigException;
import org.loombench.api.Shard;

/** Reads the value of {@code --shard}. */
public final class ShardSelector {
    private static final Pattern FRACTION = Pattern.compile("\\s*(\\d{1,6})\\s*/\\s*(\\d{1,6})\\s*");

    private ShardSelector() {}

    public static Shard parse(String value, Map<String, String> environment) {
        boolean auto = value.equalsIgnoreCase("auto");
        String fraction = auto ? fromEnvironment(environment) : value;
        Matcher matcher = FRACTION.matcher(fraction);
        if (!matcher.matches() || Integer.parseInt(matcher.group(1)) >= Integer.parseInt(matcher.group(2))) {
            throw new ConfigException("--shard " + (auto ? "auto found " : "") + fraction
                    + ": write I/N with I from 0 to N-1, such as 0/4, or auto.");
        }
        return new Shard(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
    }

    private static String fromEnvironment(Map<String, String> environment) {
        if (environment.containsKey("JOB_COMPLETION_INDEX")) {
            return pair(environment, "JOB_COMPLETION_INDEX", "LOOMBENCH_SHARD_COUNT");
        }
        // Each task of a job array is a job of one task, whose SLURM_PROCID is always 0.
        if (environment.containsKey("SLURM_ARRAY_TASK_ID")
                && environment.getOrDefault("SLURM_NTASKS", "1").equals("1")) {
            return pair(environment, "SLURM_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_COUNT");
        }
        if (environment.containsKey("SLURM_PROCID")) {
            return pair(environment, "SLURM_PROCID", "SLURM_NTASKS");
        }
        throw new ConfigException("--shard auto found neither SLURM_PROCID nor JOB_COMPLETION_INDEX in the environment."
                + " Start it with srun or as an Indexed Job, or write --shard I/N.");
    }

    private static String pair(Map<String, String> environment, String index, String count) {
        if (!environment.containsKey(count)) {
            throw new ConfigException(
                    "--shard auto found " + index + " but not " + count + ". Set that to the number of shards.");
        }
        return environment.get(index) + "/" + environment.get(count);
    }
}
