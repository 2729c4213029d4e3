package org.loombench.site;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.loombench.api.BenchmarkException;
import org.loombench.api.ConfigException;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Setting;
import org.loombench.target.Target;

/** An open database with its place: the private server, if there is one, and the settings that a config asks for. */
public final class Site implements AutoCloseable {
    private final @Nullable PrivateServer server;
    private final DatabaseSpec spec;
    private final Target target;

    private Site(@Nullable PrivateServer server, DatabaseSpec spec, Target target) {
        this.server = server;
        this.spec = spec;
        this.target = target;
    }

    /** Starts a private server if the spec names one and has no URL, and connects. */
    public static Site open(
            DatabaseSpec spec,
            String datasetName,
            Function<DatabaseSpec, Target> connector,
            Console console,
            Shutdown shutdown) {
        if (!spec.urls().isEmpty()) {
            return new Site(null, spec, connector.apply(spec));
        }
        PrivateServer server = PrivateServer.start(spec, DataFolder.of(spec, datasetName), Map.of(), console, shutdown);
        try {
            return new Site(server, server.address(), connector.apply(server.address()));
        } catch (RuntimeException error) {
            server.close();
            throw error;
        }
    }

    /** Returns the database, which may be a new one after {@link #tune}. */
    public Target target() {
        return target;
    }

    /** Returns the spec with the database's address. */
    public DatabaseSpec spec() {
        return spec;
    }

    /** Applies the spec's settings and buffer pool to the loaded database, and returns them as read back. */
    public List<Setting> tune() {
        if (spec.bufferPool().isPresent()
                || (!spec.settings().isEmpty() && !target.info().embedded())) {
            throw new BenchmarkException("database.bufferPool and a server's settings cannot be applied yet.");
        }
        return target.settings();
    }

    /** Kills the private server, as {@code kill -9} does. */
    public void crash() {
        privateServer().crash();
    }

    /** Starts the private server again, with the same port and settings. */
    public void restart() {
        privateServer().restart();
    }

    private PrivateServer privateServer() {
        if (server == null) {
            throw new ConfigException("crash: only a private server can be crashed. Set database.server.");
        }
        return server;
    }

    @Override
    public void close() {
        try (server) {
            target.close();
        }
    }
}
