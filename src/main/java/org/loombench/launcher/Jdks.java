package org.loombench.launcher;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the installed Javas. It looks wherever Maven does, so a jar that was built here also runs here. */
final class Jdks {
    /** Lets a test stand in an empty folder for the machine's own. */
    static final String ROOT = "loombench.launcher.root";

    private static final String[] SYSTEM_FOLDERS = {
        "usr/lib/jvm",
        "usr/lib64/jvm",
        "usr/java",
        "usr/jdk",
        "usr/local",
        "opt",
        "opt/java",
        "opt/jdk",
        "Library/Java/JavaVirtualMachines",
        "opt/homebrew/opt",
        "usr/local/opt",
        "home/linuxbrew/.linuxbrew/opt"
    };
    private static final String[] USER_FOLDERS = {
        ".sdkman/candidates/java",
        ".jdks",
        ".m2/jdks",
        ".gradle/jdks",
        ".jbang/cache/jdks",
        ".jabba/jdk",
        ".asdf/installs/java",
        ".local/share/mise/installs/java",
        "Library/Java/JavaVirtualMachines",
        "scoop/apps"
    };
    private static final String[] WINDOWS_VENDORS = {
        "Java", "Eclipse Adoptium", "Microsoft", "Zulu", "Amazon Corretto", "BellSoft", "Semeru", "RedHat"
    };
    /** Where packagers put the home inside an installation: plain, macOS, Homebrew (twice), conda, Scoop. */
    private static final String[] HOMES = {
        "", "Contents/Home", "libexec/openjdk.jdk/Contents/Home", "libexec", "lib/jvm", "current"
    };

    private final Map<String, String> environment;
    private final File root;
    private final File userHome;

    Jdks(Map<String, String> environment, File root, File userHome) {
        this.environment = new TreeMap<>(String.CASE_INSENSITIVE_ORDER); // Windows spells it "Path".
        this.environment.putAll(environment);
        this.root = root;
        this.userHome = userHome;
    }

    static Jdks ofThisMachine() {
        return new Jdks(
                System.getenv(), new File(System.getProperty(ROOT, "/")), new File(System.getProperty("user.home")));
    }

    /** Returns the user's own choice, JAVA_HOME, if it is new enough, and otherwise the newest that is. */
    Optional<Jdk> choose(int leastVersion) {
        String javaHome = environment.getOrDefault("JAVA_HOME", "");
        Optional<Jdk> named = javaHome.isEmpty() ? Optional.empty() : Jdk.at(new File(javaHome));
        if (named.isPresent() && named.get().feature() >= leastVersion) {
            return named;
        }
        Jdk newest = null;
        for (Jdk jdk : all()) {
            if (jdk.feature() >= leastVersion && (newest == null || jdk.isNewerThan(newest))) {
                newest = jdk;
            }
        }
        return Optional.ofNullable(newest);
    }

    List<Jdk> all() {
        List<File> installations = new ArrayList<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (variable.getKey().matches("JAVA.*_HOME.*") && new File(variable.getValue()).isAbsolute()) {
                installations.add(new File(variable.getValue()));
            }
        }
        addFromPath(installations);
        for (File folder : usualFolders()) {
            File[] children = folder.listFiles();
            if (children != null) {
                Arrays.sort(children);
                Collections.addAll(installations, children);
            }
        }
        List<Jdk> found = new ArrayList<>();
        for (File installation : installations) {
            for (String home : HOMES) {
                Optional<Jdk> jdk = Jdk.at(new File(installation, home));
                if (jdk.isPresent()) {
                    found.add(jdk.get());
                }
            }
        }
        return found;
    }

    private void addFromPath(List<File> installations) {
        for (String entry : environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            File java = new File(entry, File.separatorChar == '\\' ? "java.exe" : "java");
            if (!new File(entry).isAbsolute() || !java.isFile()) {
                continue;
            }
            try {
                File bin = java.getCanonicalFile().getParentFile();
                if (bin != null && bin.getParentFile() != null) {
                    installations.add(bin.getParentFile());
                }
            } catch (IOException brokenLink) {
                // The other entries may still lead to a Java.
            }
        }
    }

    private List<File> usualFolders() {
        List<File> folders = new ArrayList<>();
        for (String folder : SYSTEM_FOLDERS) {
            // On Windows these would be folders that any user can create.
            if (File.separatorChar == '/') {
                folders.add(new File(root, folder));
            }
        }
        for (String folder : USER_FOLDERS) {
            folders.add(new File(userHome, folder));
        }
        String sdkman = environment.get("SDKMAN_DIR");
        if (sdkman != null) {
            folders.add(new File(sdkman, "candidates/java"));
        }
        String programFiles = environment.get("ProgramFiles");
        if (programFiles != null) {
            for (String vendor : WINDOWS_VENDORS) {
                folders.add(new File(programFiles, vendor));
            }
        }
        return folders;
    }
}
