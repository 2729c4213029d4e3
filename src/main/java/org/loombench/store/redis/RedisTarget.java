package org.loombench.store.redis;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.loombench.api.BenchmarkException;
import org.loombench.api.ConflictException;
import org.loombench.api.Session;
import org.loombench.api.data.Dataset;
import org.loombench.store.StoreStorage;
import org.loombench.support.Console;
import org.loombench.support.Secrets;
import org.loombench.target.Durability;
import org.loombench.target.Failure;
import org.loombench.target.LoadSpec;
import org.loombench.target.Storage;
import org.loombench.target.Target;
import org.loombench.target.TargetInfo;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis server. It offers no counters: it has no buffer pool, and its "hits" are only keys that exist. */
final class RedisTarget implements Target {
    private static final int DEFAULT_CONNECTIONS = 64;

    private final RedisAddress address;
    private final Console console;
    private final Map<String, String> status;

    RedisTarget(RedisAddress address, Console console) {
        this.address = address;
        this.console = console;
        status = status();
        if ("1".equals(status.get("cluster_enabled"))) {
            throw new BenchmarkException(
                    address + " is part of a cluster, which is not supported. Use a single server.");
        }
    }

    /** Reads INFO and the settings that decide durability. A hosted server may forbid either. */
    private Map<String, String> status() {
        Map<String, String> found = new HashMap<>();
        try (RedisSession session = open()) {
            session.jedis()
                    .info()
                    .lines()
                    .map(line -> line.split(":", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> found.put(pair[0], pair[1]));
            found.putAll(session.jedis().configGet("*appendfsync*"));
        } catch (JedisDataException forbidden) {
            // What was read so far stands.
        } catch (JedisException e) {
            throw unreachable(e);
        }
        return found;
    }

    @Override
    public TargetInfo info() {
        return new TargetInfo(
                "redis",
                ("Redis " + status.getOrDefault("redis_version", "")).strip(),
                "",
                durability(status()),
                false,
                address.local(),
                Optional.empty(),
                DEFAULT_CONNECTIONS);
    }

    /** Snapshots do not count: a write is acknowledged long before one holds it. */
    private static Durability durability(Map<String, String> status) {
        if ("0".equals(status.get("aof_enabled"))) {
            return Durability.NOTHING;
        }
        if (!status.containsKey("appendfsync")) {
            return Durability.UNKNOWN;
        }
        return "always".equals(status.get("appendfsync")) && !"yes".equals(status.get("no-appendfsync-on-rewrite"))
                ? Durability.POWER_CUT
                : Durability.PROCESS_CRASH;
    }

    @Override
    public RedisSession open() {
        try {
            return new RedisSession(address);
        } catch (JedisException | IOException e) {
            throw unreachable(e);
        }
    }

    private BenchmarkException unreachable(Exception error) {
        String message = Secrets.describe(error);
        String remedy = message.matches(".*(AUTH|WRONGPASS|NOPERM).*")
                ? "Check database.user and database.password."
                : "Check that it is running, and check database.url.";
        return new BenchmarkException(
                "Cannot use " + address + ": " + message.replaceAll("\\.$", "") + ". " + remedy, error);
    }

    @Override
    public Failure recover(Session session, Exception error) {
        if (error instanceof JedisConnectionException) {
            boolean inDoubt = ((RedisSession) session).writeUnanswered();
            return new Failure(inDoubt ? Failure.Action.IN_DOUBT : Failure.Action.RECONNECT, "connection-lost");
        }
        if (error instanceof ConflictException) {
            return new Failure(Failure.Action.RETRY, "conflict");
        }
        // An error reply starts with its code, and means that the command did nothing.
        return switch (error instanceof JedisDataException
                ? Secrets.describe(error).split(" ", 2)[0]
                : "") {
            case "BUSY", "LOADING", "TRYAGAIN", "MASTERDOWN" -> new Failure(Failure.Action.RETRY, "busy");
            case "OOM" -> new Failure(Failure.Action.FAIL, "out-of-memory");
            default -> new Failure(Failure.Action.FAIL, "other");
        };
    }

    @Override
    public Storage storage(Dataset dataset, LoadSpec spec) {
        return new StoreStorage(this::open, dataset, spec, console);
    }

    @Override
    public OptionalInt freeConnections() {
        Map<String, String> now = status();
        String most = now.get("maxclients");
        String used = now.get("connected_clients");
        // The connection that asked is among those counted.
        return most == null || used == null
                ? OptionalInt.empty()
                : OptionalInt.of(Integer.parseInt(most) - Integer.parseInt(used) + 1);
    }

    @Override
    public void close() {}
}
