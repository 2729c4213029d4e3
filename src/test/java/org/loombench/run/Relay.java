package org.loombench.run;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;

/** A second address for a test's server, on loopback, which can be taken away like a node of a cluster. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final String url;

    Relay(String serverUrl) throws IOException {
        int serverPort = URI.create(serverUrl.substring("jdbc:".length())).getPort();
        url = serverUrl.replace(":" + serverPort, ":" + listener.getLocalPort());
        aside(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                sockets.addAll(List.of(client, server));
                aside(() -> pump(client, server));
                aside(() -> pump(server, client));
            }
        });
    }

    private static long pump(Socket from, Socket to) throws IOException {
        try (to) {
            to.setTcpNoDelay(true);
            return from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    private static void aside(Callable<Long> work) {
        Thread.ofPlatform().daemon().start(new FutureTask<>(work));
    }

    String url() {
        return url;
    }

    int connections() {
        return sockets.size() / 2;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
