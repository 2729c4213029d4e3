package org.loombench.api;

import java.nio.file.Path;
import java.time.InstantSource;
import org.loombench.api.data.LoadStamp;

/** What a workload needs to start a run. Implemented by Loombench. */
public interface RunContext {
    /** Returns the facts that were stored with the load. */
    LoadStamp load();

    /** Returns a random number that all shards of this run share. With a seed it is the same in every run. */
    long salt();

    /** Returns the result folder, for files of the workload's own. */
    Path folder();

    /** Returns the source of the dates that transactions store. */
    InstantSource clock();
}
