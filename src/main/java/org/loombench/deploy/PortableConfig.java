package org.loombench.deploy;

import java.io.File;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.loombench.api.ConfigException;
import org.loombench.support.Secrets;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * An effective config for other machines: without secrets, and without this machine's defaults.
 *
 * @param yaml every line of it has a colon, so none can end a here-document
 * @param secrets the environment variables that it reads
 * @param files the files of this machine that it names
 * @param passwordRemoved whether a password that was written out gave way to {@link #PASSWORD_VARIABLE}
 */
record PortableConfig(String yaml, Set<String> secrets, List<String> files, boolean passwordRemoved) {
    static final String PASSWORD_VARIABLE = "LOOMBENCH_PASSWORD";

    private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)\\$\\{([A-Za-z_]\\w*)}");

    /** Returns the variables that an effective config leaves unexpanded, which are those that hold secrets. */
    static Set<String> secretsOf(String effectiveYaml) {
        return VARIABLE.matcher(effectiveYaml)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static PortableConfig of(String effectiveYaml, boolean keepLoadThreads) {
        Map<String, Object> top = section(
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(effectiveYaml));
        if (!keepLoadThreads) {
            section(top.get("load")).remove("threads");
        }
        Map<String, Object> database = section(top.get("database"));
        boolean removed = false;
        for (String key : List.of("password", "token")) {
            removed |= database.replace(key, Secrets.MASK, "${" + PASSWORD_VARIABLE + "}");
        }
        List<String> files = new ArrayList<>();
        String yaml = block(top, "", files);
        return new PortableConfig(yaml, secretsOf(yaml), List.copyOf(files), removed);
    }

    @SuppressWarnings("unchecked") // An effective config's keys are all text.
    private static Map<String, Object> section(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? (Map<String, Object>) map : new HashMap<>();
    }

    private static String block(Map<?, ?> section, String indent, List<String> files) {
        StringBuilder text = new StringBuilder();
        section.forEach((key, value) -> {
            text.append(indent).append(Quoting.yaml(key.toString()));
            if (value instanceof Map<?, ?> inner && !inner.isEmpty()) {
                text.append(":\n").append(block(inner, indent + "  ", files));
            } else {
                text.append(": ").append(flow(key, value, files)).append('\n');
            }
        });
        return text.toString();
    }

    private static String flow(Object key, @Nullable Object value, List<String> files) {
        return switch (value) {
            case null -> "null";
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> Quoting.yaml(entry.getKey().toString()) + ": "
                                + flow(entry.getKey(), entry.getValue(), files))
                        .collect(Collectors.joining(", ", "{", "}"));
            case List<?> list ->
                list.stream().map(item -> flow(key, item, files)).collect(Collectors.joining(", ", "[", "]"));
            case Double number ->
                BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
            case String text -> {
                if (text.contains(Secrets.MASK)) {
                    throw new ConfigException(key + " has a secret written out, which must not travel with the job."
                            + " Give a password as database.password, or write ${NAME} for an environment variable.");
                }
                File file = new File(text);
                if (file.isAbsolute() && file.isFile()) {
                    files.add(text);
                }
                yield Quoting.yaml(text);
            }
            default -> value.toString();
        };
    }
}
