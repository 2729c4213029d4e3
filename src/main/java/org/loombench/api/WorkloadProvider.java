package org.loombench.api;

/** Makes a workload. Found by {@link java.util.ServiceLoader}; needs a public constructor without parameters. */
public interface WorkloadProvider {
    /** Returns the word that selects this workload in a config, in lower case. */
    String name();

    /**
     * Makes the workload for one run, without touching a database. It reads all its options here: any that it leaves
     * unread is refused as unknown.
     *
     * @throws ConfigException if the scale or an option is wrong
     */
    Workload<?> create(WorkloadSpec spec);
}
