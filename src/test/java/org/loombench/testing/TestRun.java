package org.loombench.testing;

import java.nio.file.Path;
import java.time.InstantSource;
import org.loombench.api.RunContext;
import org.loombench.api.data.LoadStamp;

/** What a test starts a workload with. */
public record TestRun(LoadStamp load, long salt, Path folder, InstantSource clock) implements RunContext {}
