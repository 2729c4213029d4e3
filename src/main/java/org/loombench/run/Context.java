package org.loombench.run;

import java.util.function.Consumer;
import org.loombench.result.Interval;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;

/** What every command works with. */
public record Context(Console console, Shutdown shutdown, Plugins plugins, Consumer<Interval> liveListener) {
    public Context(Console console, Shutdown shutdown, Plugins plugins) {
        this(console, shutdown, plugins, interval -> {});
    }

    public Context withConsole(Console console) {
        return new Context(console, shutdown, plugins, liveListener);
    }

    public Context withLiveListener(Consumer<Interval> liveListener) {
        return new Context(console, shutdown, plugins, liveListener);
    }
}
