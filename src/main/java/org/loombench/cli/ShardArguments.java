package org.loombench.cli;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.loombench.api.ConfigException;
import org.loombench.api.Shard;
import org.loombench.config.Quantities;
import org.loombench.shard.ShardSelector;
import picocli.CommandLine.Option;

/** This process's part of a benchmark. */
final class ShardArguments {
    /** Long enough to mean "for ever". */
    private static final Duration LONGEST_TIMEOUT = Duration.ofHours(999_999);

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            order = 30,
            description = "Do part I, from 0, of N. With auto, Slurm's or an Indexed Job's environment says which.")
    private @Nullable String shard;

    @Option(
            names = "--shard-timeout",
            paramLabel = "TIME",
            order = 31,
            description = "How long to wait for another shard. Default: 5min.")
    private String timeout = "5min";

    Optional<Shard> shard(Map<String, String> environment) {
        return Optional.ofNullable(shard).map(value -> ShardSelector.parse(value, environment));
    }

    Duration timeout() {
        try {
            return Quantities.duration(timeout, LONGEST_TIMEOUT);
        } catch (Quantities.Unreadable unreadable) {
            throw new ConfigException("--shard-timeout: '" + timeout + "' " + unreadable.getMessage());
        }
    }
}
