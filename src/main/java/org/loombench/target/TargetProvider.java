package org.loombench.target;

import org.loombench.api.Session;
import org.loombench.support.Console;

/** Connects to one family of URLs. Found by {@link java.util.ServiceLoader}. */
public interface TargetProvider {
    boolean accepts(String url);

    /** Returns the kind of its sessions, so that a workload can be refused before anything is touched. */
    Class<? extends Session> sessionKind();

    /**
     * Connects once, so that a wrong address or password is found here. An embedded store applies the spec's settings
     * and a buffer pool given in bytes; a server's are applied from outside.
     *
     * @param plugins where outside dialects and drivers are found
     * @throws org.loombench.api.BenchmarkException with one clear line
     */
    Target connect(DatabaseSpec spec, ClassLoader plugins, Console console);
}
