package org.loombench.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Carries Ctrl-C and SIGTERM to whatever is working. Long work polls {@link #requested} or registers a listener, then
 * unwinds through its {@code finally} blocks; the process waits a few seconds for that. Thread safe.
 */
public final class Shutdown {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile boolean requested;

    public void request() {
        requested = true;
        listeners.forEach(Runnable::run);
    }

    public boolean requested() {
        return requested;
    }

    public void throwIfRequested() {
        if (requested) {
            throw new Requested();
        }
    }

    /** Runs a listener, which must not block, when a shutdown is requested; at once if it has been. */
    public Registration onRequest(Runnable listener) {
        listeners.add(listener);
        if (requested) {
            listener.run();
        }
        return () -> listeners.remove(listener);
    }

    /** Removes its listener when closed. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /** Unwinds work that was interrupted. */
    public static final class Requested extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Requested() {
            super("Interrupted.");
        }
    }
}
