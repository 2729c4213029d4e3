package org.loombench.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.loombench.api.ConfigException;
import org.loombench.api.Shard;
import org.loombench.shard.ShardSelector;
import picocli.CommandLine.Option;

/** This process's part of a benchmark. */
final class ShardArguments {
    private static final Pattern TIME = Pattern.compile("(?i)\\s*(\\d{1,6})\\s*(s|m|min|h)?\\s*");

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
        Matcher matcher = TIME.matcher(timeout);
        if (!matcher.matches()) {
            throw new ConfigException("--shard-timeout " + timeout + ": write a time such as 90s, 5min or 1h.");
        }
        long amount = Long.parseLong(matcher.group(1));
        return switch (Objects.requireNonNullElse(matcher.group(2), "s").toLowerCase(Locale.ROOT)) {
            case "s" -> Duration.ofSeconds(amount);
            case "h" -> Duration.ofHours(amount);
            default -> Duration.ofMinutes(amount);
        };
    }
}
