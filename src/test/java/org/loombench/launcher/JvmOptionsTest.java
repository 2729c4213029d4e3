package org.loombench.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    @Test
    void leavesOutWhatTheChildReadsFromTheEnvironment() {
        Map<String, String> environment = new HashMap<>(Map.of(
                "JAVA_TOOL_OPTIONS", " -Xmx1g  -Dkey='two words' \"-Dother=it's\"", "_JAVA_OPTIONS", "-Dlast=1"));
        List<String> options = List.of("-Xmx1g", "-Dkey=two words", "-Dother=it's", "-Xmx2g", "-Xmx1g", "-Dlast=1");
        assertThat(JvmOptions.forChild(options, environment)).containsExactly("-Xmx2g", "-Xmx1g");
    }

    @Test
    void movesSecretPropertiesIntoTheEnvironment() {
        Map<String, String> environment = new HashMap<>();
        List<String> options = List.of("-Djavax.net.ssl.keyStorePassword=a=b", "-Dtopic=password");
        assertThat(JvmOptions.forChild(options, environment)).containsExactly("-Dtopic=password");
        assertThat(environment.values()).containsExactly("javax.net.ssl.keyStorePassword=a=b");
    }
}
