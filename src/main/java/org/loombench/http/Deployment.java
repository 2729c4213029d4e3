package org.loombench.http;

import java.util.List;
import java.util.function.Supplier;
import org.loombench.api.ConfigException;
import org.loombench.api.Workload;
import org.loombench.target.LoadSpec;
import org.loombench.target.Setting;
import org.loombench.target.Target;
import org.loombench.workload.tpcc.TpccService;

/**
 * What a server serves.
 *
 * @param target gives the database, which may be a new one after {@code tuning}
 * @param tuning applies the config's settings to the loaded database, once, and returns them as read back
 * @param sessions how many transactions run at once
 * @param retries how often a transaction is replayed after a conflict
 */
public record Deployment(
        Workload<TpccService> workload,
        Supplier<Target> target,
        Supplier<List<Setting>> tuning,
        LoadSpec load,
        int sessions,
        int retries) {

    public static void requireTpcc(String workload) {
        if (!workload.equals("tpcc")) {
            throw new ConfigException(
                    "workload: only tpcc can be served, not " + workload + ". Start from the bundled tpcc-sqlite.");
        }
    }

    /** Returns a config's workload, which must be TPC-C's. */
    @SuppressWarnings("unchecked")
    public static Workload<TpccService> tpcc(String name, Workload<?> workload) {
        requireTpcc(name);
        return (Workload<TpccService>) workload;
    }
}
