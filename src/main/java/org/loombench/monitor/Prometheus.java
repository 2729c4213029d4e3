package org.loombench.monitor;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToLongFunction;
import org.loombench.api.Latency;
import org.loombench.result.Interval;

/** Serves the latest interval, and the counts so far, in Prometheus's text format. Thread safe. */
public final class Prometheus implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(
            2, Thread.ofPlatform().daemon().name("loombench-prometheus").factory());
    private final Map<String, Interval.Counts> counts = new LinkedHashMap<>();
    private volatile String page = "";

    public Prometheus(InetSocketAddress address) throws IOException {
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public synchronized void publish(Interval interval) {
        interval.counts().forEach((type, count) -> counts.merge(type, count, Interval.Counts::plus));
        StringBuilder text = new StringBuilder();
        family(text, "measuring", "gauge", "1 in the measured window, 0 in a warm-up.");
        sample(text, "measuring", "", interval.measured() ? 1 : 0);
        family(text, "throughput", "gauge", "Commits and intended rollbacks per second, over the last second.");
        sample(text, "throughput", "", interval.throughput());
        family(text, "latency_seconds", "gauge", "Response time over the last second.");
        Latency latency = interval.latencyMs();
        if (latency != null) {
            sample(text, "latency_seconds", "{quantile=\"0.5\"}", latency.p50() / 1000);
            sample(text, "latency_seconds", "{quantile=\"0.95\"}", latency.p95() / 1000);
            sample(text, "latency_seconds", "{quantile=\"0.99\"}", latency.p99() / 1000);
            sample(text, "latency_seconds", "{quantile=\"1\"}", latency.max() / 1000);
        }
        counter(text, "committed_total", "Transactions committed.", Interval.Counts::committed);
        counter(text, "rolled_back_total", "Intended rollbacks.", Interval.Counts::rolledBack);
        counter(
                text,
                "errors_total",
                "Transactions that failed or are in doubt.",
                count -> count.failed() + count.inDoubt());
        counter(text, "retries_total", "Replays after a conflict or a lost connection.", Interval.Counts::retries);
        page = text.toString();
    }

    private void counter(StringBuilder text, String name, String help, ToLongFunction<Interval.Counts> value) {
        family(text, name, "counter", help);
        // The names of types hold nothing that a label would have to escape.
        counts.forEach(
                (type, count) -> sample(text, name, "{type=\"" + type + "\"}", (double) value.applyAsLong(count)));
    }

    private static void family(StringBuilder text, String name, String kind, String help) {
        text.append("# HELP loombench_").append(name).append(' ').append(help).append('\n');
        text.append("# TYPE loombench_").append(name).append(' ').append(kind).append('\n');
    }

    private static void sample(StringBuilder text, String name, String labels, double value) {
        text.append("loombench_")
                .append(name)
                .append(labels)
                .append(' ')
                .append(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
                .append('\n');
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean found = exchange.getRequestURI().getPath().equals("/metrics");
            byte[] body = (found ? page : "The figures are at /metrics.\n").getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(found ? 200 : 404, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}
