package org.loombench.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

final class InliningTest {
    /** HotSpot answers a file that it cannot read with a text and no exception. */
    @Test
    @Timeout(30)
    void theDirectivesReachTheCompilerOnce() throws Exception {
        Inlining.limit();
        Inlining.limit();
        while (Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("loombench-inlining"))) {
            Thread.sleep(10);
        }
        assertThat(Inlining.command("compilerDirectivesPrint")).containsOnlyOnce("-org/loombench/sql/Link.*");
    }
}
