package org.loombench.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class InliningTest {
    /** HotSpot answers a file that it cannot read with a text and no exception. */
    @Test
    void theDirectivesReachTheCompilerOnce() throws Exception {
        Inlining.limit();
        Inlining.limit();
        Inlining.await();
        assertThat(Inlining.command("compilerDirectivesPrint")).containsOnlyOnce("-org/loombench/sql/Link.*");
    }
}
