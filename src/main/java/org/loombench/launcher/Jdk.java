package org.loombench.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An installed Java, as its {@code release} file describes it. Reading that is far cheaper than starting it. */
final class Jdk {
    private static final Pattern VERSION_LINE = Pattern.compile("(?m)^JAVA_VERSION=\"?(\\d[\\d.]{0,20})");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,6}");

    private final File java;
    private final int[] version;

    private Jdk(File java, int[] version) {
        this.java = java;
        this.version = version;
    }

    /** Returns the Java whose home this is, if it is one. */
    static Optional<Jdk> at(File home) {
        File java = new File(home, File.separatorChar == '\\' ? "bin/java.exe" : "bin/java");
        if (!java.isFile() || !java.canExecute()) {
            return Optional.empty();
        }
        try {
            byte[] release = Files.readAllBytes(new File(home, "release").toPath());
            Matcher line = VERSION_LINE.matcher(new String(release, StandardCharsets.ISO_8859_1));
            return line.find() ? Optional.of(new Jdk(java, numbersOf(line.group(1)))) : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Returns 8 for "1.8.0" and 21 for "21.0.2". */
    static int featureOf(String version) {
        return numbersOf(version)[0];
    }

    private static int[] numbersOf(String version) {
        int[] numbers = new int[3];
        Matcher number = NUMBER.matcher(version.startsWith("1.") ? version.substring(2) : version);
        for (int i = 0; i < numbers.length && number.find(); i++) {
            numbers[i] = Integer.parseInt(number.group());
        }
        return numbers;
    }

    File java() {
        return java;
    }

    int feature() {
        return version[0];
    }

    boolean isNewerThan(Jdk other) {
        for (int i = 0; i < version.length; i++) {
            if (version[i] != other.version[i]) {
                return version[i] > other.version[i];
            }
        }
        return false;
    }
}
