package org.loombench.report;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The runs of one configuration, and the values that set it apart from the others. */
record Point(Map<String, String> values, List<Run> runs) {
    String value(String key) {
        return values.getOrDefault(key, Grid.ABSENT);
    }

    String label() {
        return label(values.keySet());
    }

    /** Names the point by some of its keys. A number gets its key beside it, since "16" alone says nothing. */
    String label(Collection<String> keys) {
        return keys.stream()
                .map(key -> value(key).matches("\\p{L}.*") && !value(key).matches("(?i)on|off|true|false")
                        ? value(key)
                        : shortKey(key) + " " + value(key))
                .collect(Collectors.joining(", "));
    }

    static String shortKey(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }

    /** Returns the runs that count: a failed, interrupted or partial one is in no mean. */
    List<Run> whole() {
        return runs.stream().filter(Run::whole).toList();
    }

    Optional<Sample> sample(Figure figure) {
        return Sample.of(whole().stream().<@Nullable Double>map(run -> figure.of(run.result())));
    }

    List<Flag> flags() {
        return runs.stream()
                .flatMap(run -> Flag.of(run.result()).stream())
                .distinct()
                .toList();
    }

    Grid.Tone tone() {
        return runs.isEmpty() ? Grid.Tone.MUTED : flags().isEmpty() ? Grid.Tone.PLAIN : Grid.Tone.BAD;
    }

    String durability() {
        return runs.stream()
                .map(run -> RunTables.survives(run.result().setup().durability()))
                .distinct()
                .collect(Collectors.joining(" / "));
    }
}
