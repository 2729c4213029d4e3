package org.loombench.site;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Setting;

/** Gives a private server its settings, by a restart. */
final class PrivateTuning {
    private static final long ROOMY_POOL_MIB = 1024;

    private PrivateTuning() {}

    /** Returns the settings for a load, and for a run that asks for no pool. */
    static Map<String, String> roomy(DatabaseSpec spec) {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return ServerKind.named(spec.server().orElseThrow()).poolOf(Math.min(ROOMY_POOL_MIB, (memory >> 20) / 4));
    }

    static List<Setting> apply(
            PrivateServer server, List<Wish> wishes, Optional<PoolSize> size, Console console, Shutdown shutdown) {
        Map<String, String> settings = new LinkedHashMap<>(roomy(server.address()));
        List<Wish> online = use(server, knobs -> {
            if (size.isPresent()) {
                Knobs.Pool pool = knobs.pool().orElseThrow();
                settings.put(
                        pool.name(),
                        size.get().wish(knobs, pool, pool.stepBytes()).value());
            }
            return wishes.stream().filter(wish -> knobs.onlyOnline(wish.name())).toList();
        });
        wishes.stream().filter(wish -> !online.contains(wish)).forEach(wish -> settings.put(wish.name(), wish.value()));
        console.progress("Restarting the server with the config's settings.");
        server.restartWith(settings);
        return use(server, knobs -> {
            for (Wish wish : online) {
                knobs.write(wish.name(), Optional.of(wish.value()), shutdown::requested);
                settings.put(wish.name(), wish.value());
            }
            server.remember(settings);
            List<Setting> actual = new ArrayList<>();
            if (size.isPresent()) {
                actual.add(size.get().confirm(knobs));
            }
            for (Wish wish : wishes) {
                actual.add(wish.confirm(knobs));
            }
            return actual;
        });
    }

    private static <T> T use(PrivateServer server, Knobs.Work<T> work) {
        DatabaseSpec address = server.address();
        return Knobs.use(address, address.urls().getFirst(), work);
    }
}
