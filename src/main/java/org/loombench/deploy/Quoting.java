package org.loombench.deploy;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes a user's text so that it stays text. The output is ASCII on one line, which no locale or editor changes. */
final class Quoting {
    private static final Pattern PLAIN_YAML =
            Pattern.compile("(?!(?i:null|true|false|yes|no|on|off|y|n)$)[A-Za-z][\\w./-]*|\\d+(ms|s|m|h)");
    private static final Pattern PLAIN_SHELL = Pattern.compile("[\\w./:-]+");
    private static final int LONGEST_NAME = 32;

    private Quoting() {}

    /** Returns one word for Bash. */
    static String shell(String text) {
        if (PLAIN_SHELL.matcher(text).matches()) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("$'");
        for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
            boolean plain = each >= ' ' && each < 127 && each != '\'' && each != '\\';
            quoted.append(plain ? Character.toString(each) : String.format(Locale.ROOT, "\\x%02x", each));
        }
        return quoted.append('\'').toString();
    }

    /** Returns a YAML string. */
    static String yaml(String text) {
        if (PLAIN_YAML.matcher(text).matches()) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            if (point == '"' || point == '\\') {
                quoted.append('\\').appendCodePoint(point);
            } else if (point >= ' ' && point < 127) {
                quoted.appendCodePoint(point);
            } else {
                quoted.append(String.format(Locale.ROOT, point > 0xFFFF ? "\\U%08x" : "\\u%04x", point));
            }
        });
        return quoted.append('"').toString();
    }

    /** Returns a name that is safe as it is for a job, a folder and a Kubernetes object. */
    static String name(String text) {
        String name = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        name = name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
        return name.isEmpty() ? "benchmark" : name;
    }
}
