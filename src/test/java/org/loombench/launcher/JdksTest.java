package org.loombench.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class JdksTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "usr/lib/jvm/temurin-21",
                "opt/jdk-21",
                "opt/conda-environment/lib/jvm",
                "Library/Java/JavaVirtualMachines/zulu-21.jdk/Contents/Home",
                "opt/homebrew/opt/openjdk@21/libexec/openjdk.jdk/Contents/Home",
                "me/.sdkman/candidates/java/21.0.2-tem",
                "Program Files/Eclipse Adoptium/jdk-21"
            })
    void findsAJdkInAUsualFolder(String home) throws IOException {
        File java = install(home, "21.0.2");
        assertThat(choose(Map.of("ProgramFiles", root + "/Program Files"))).contains(java);
    }

    @Test
    void prefersTheNewestByNumberAndNotByName() throws IOException {
        install("usr/lib/jvm/a", "1.8.0_402");
        install("usr/lib/jvm/b", "25.0.9");
        File newest = install("usr/lib/jvm/c", "25.0.10");
        install("usr/lib/jvm/d", "21");
        assertThat(choose(Map.of())).contains(newest);
    }

    @Test
    void obeysJavaHomeUnlessItIsTooOld() throws IOException {
        File newest = install("usr/lib/jvm/new", "25");
        File chosen = install("mine", "21.0.1");
        install("old", "17.0.9");
        assertThat(choose(Map.of("JAVA_HOME", root + "/mine"))).contains(chosen);
        assertThat(choose(Map.of("JAVA_HOME", root + "/old"))).contains(newest);
    }

    @Test
    void followsALinkOnThePath() throws IOException {
        File java = install("elsewhere", "22-ea");
        Path bin = Files.createDirectory(root.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("java"), java.toPath());
        assertThat(choose(Map.of("PATH", "::/missing:" + bin))).contains(java.getCanonicalFile());
    }

    @Test
    void passesOverOldAndHalfRemovedInstallations() throws IOException {
        install("usr/lib/jvm/old", "17.0.9");
        install("usr/lib/jvm/garbled", "unknown");
        Files.delete(install("usr/lib/jvm/removed", "25").toPath());
        assertThat(choose(Map.of())).isEmpty();
    }

    private Optional<File> choose(Map<String, String> environment) {
        return new Jdks(environment, root.toFile(), root.resolve("me").toFile())
                .choose(21)
                .map(Jdk::java);
    }

    private File install(String home, String version) throws IOException {
        Path bin = Files.createDirectories(root.resolve(home).resolve("bin"));
        Files.writeString(bin.resolveSibling("release"), "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"" + version + "\"\n");
        File java = Files.createFile(bin.resolve("java")).toFile();
        assertThat(java.setExecutable(true)).isTrue();
        return java;
    }
}
