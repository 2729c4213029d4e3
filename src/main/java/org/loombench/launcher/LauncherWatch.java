package org.loombench.launcher;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** In the child: dies with a launcher that was killed outright, as the one process that the user sees would have. */
final class LauncherWatch {
    private static final int KILLED = 137;
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private LauncherWatch() {}

    static void start(long launcherPid) {
        Thread.ofPlatform().name("launcher-watch").daemon().start(() -> {
            while (descendsFrom(launcherPid)) {
                LockSupport.parkNanos(PERIOD_NANOS);
            }
            Runtime.getRuntime().halt(KILLED);
        });
    }

    /** A dead launcher counts as alive until it is reaped, but it stops being our ancestor at once. */
    private static boolean descendsFrom(long pid) {
        Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
        while (ancestor.isPresent() && ancestor.get().pid() != pid) {
            ancestor = ancestor.get().parent();
        }
        return ancestor.isPresent();
    }
}
