package org.loombench.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loombench.api.Session;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Target;

/** Counts round trips on the wire, commit included, once the driver has prepared its statements. */
class TpccRoundTripTest {
    @ParameterizedTest
    @CsvSource({
        "POSTGRES, 2, 3",
        "MYSQL, 2, 3",
        "MARIADB, 2, 3",
        "POSTGRES_PROCEDURES, 1, 1",
        "MYSQL_PROCEDURES, 1, 1",
        "MARIADB_PROCEDURES, 1, 1"
    })
    void transactionsTakeNoMoreThanTheirFlights(Mode mode, int flights, int deliveryFlights) throws Exception {
        NewOrder.Line repeated = new NewOrder.Line(5, 1, 1);
        List<NewOrder.Line> fifteen = IntStream.rangeClosed(1, 15)
                .mapToObj(item -> new NewOrder.Line(item, 1, 2))
                .toList();
        Map<Object, Integer> expected = new LinkedHashMap<>();
        expected.put(new NewOrder(1, 1, 1, fifteen), flights);
        expected.put(new NewOrder(1, 2, 1, List.of(repeated, new NewOrder.Line(6, 2, 1), repeated)), flights);
        expected.put(new NewOrder(1, 3, 1, List.of(repeated, new NewOrder.Line(1001, 1, 1))), flights);
        int paymentFlights = mode == Mode.POSTGRES ? 1 : flights;
        expected.put(new Payment(1, 1, 1, 1, 1, null, 100), paymentFlights);
        expected.put(new Payment(1, 1, 2, 1, null, "BARBARBAR", 100), paymentFlights);
        expected.put(new OrderStatus(1, 1, 1, null), 1);
        expected.put(new OrderStatus(1, 1, null, "BARBARBAR"), flights);
        expected.put(new Delivery(2, 1), deliveryFlights);
        expected.put(new StockLevel(1, 1, 15), 1);

        try (Loaded loaded = new Loaded(mode);
                Proxy proxy = new Proxy(loaded.spec);
                Target target = Loaded.connect(proxy.spec);
                Session session = target.open()) {
            SqlTpcc service = (SqlTpcc) loaded.workload.port(session);
            // The PostgreSQL driver prepares on the server from the fifth use.
            for (int use = 1; use <= 9; use++) {
                for (Map.Entry<Object, Integer> each : expected.entrySet()) {
                    int before = proxy.roundTrips.get();
                    TpccReplay.reply(service, each.getKey());
                    if (use > 6) {
                        assertThat(proxy.roundTrips.get() - before)
                                .as("use %d of %s", use, each.getKey())
                                .isEqualTo(each.getValue());
                    }
                }
            }
        }
    }

    /** Relays connections on loopback. A round trip starts whenever the client speaks after the server has. */
    private static final class Proxy implements AutoCloseable {
        final AtomicInteger roundTrips = new AtomicInteger();
        final DatabaseSpec spec;
        private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());

        Proxy(DatabaseSpec server) throws IOException {
            String url = server.urls().getFirst();
            int port = URI.create(url.substring("jdbc:".length())).getPort();
            spec = server.withAddress(
                    List.of(url.replace(":" + port, ":" + listener.getLocalPort())), server.user(), server.password());
            Thread.ofVirtual().start(() -> accept(port));
        }

        private void accept(int port) {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                    AtomicBoolean answered = new AtomicBoolean();
                    Thread.ofVirtual().start(() -> relay(server, client, () -> answered.set(true)));
                    Thread.ofVirtual()
                            .start(() -> relay(
                                    client, server, () -> roundTrips.addAndGet(answered.getAndSet(false) ? 1 : 0)));
                }
            } catch (IOException ignored) {
                // The listener was closed.
            }
        }

        private static void relay(Socket from, Socket to, Runnable spoke) {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[65_536];
                for (int length = from.getInputStream().read(buffer);
                        length > 0;
                        length = from.getInputStream().read(buffer)) {
                    spoke.run();
                    to.getOutputStream().write(buffer, 0, length);
                }
            } catch (IOException ignored) {
                // The other side hung up.
            }
        }

        @Override
        public void close() throws IOException {
            listener.close();
        }
    }
}
