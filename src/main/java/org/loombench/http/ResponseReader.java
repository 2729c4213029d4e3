package org.loombench.http;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Reads HTTP/1.1 responses (RFC 9112) from one connection, in every framing that a proxy may choose. */
final class ResponseReader {
    private static final int MOST_BODY_BYTES = 16 << 20;
    private static final int MOST_HEADERS = 200;
    private static final int MOST_INTERIM_RESPONSES = 8;

    private final InputStream input;
    private final byte[] buffer = new byte[8192];
    private int position;
    private int limit;

    ResponseReader(InputStream input) {
        this.input = input;
    }

    Response read() throws IOException {
        for (int i = 0; i <= MOST_INTERIM_RESPONSES; i++) {
            String start = line();
            if (!start.startsWith("HTTP/1.") || start.length() < 12) {
                throw new ProtocolException("the answer is not HTTP");
            }
            int status = number(start.substring(9, 12), 10);
            Map<String, String> headers = headers();
            if (status >= 200) {
                return response(status, headers, start.startsWith("HTTP/1.1"));
            }
        }
        throw new ProtocolException("the answer has no final status");
    }

    private Response response(int status, Map<String, String> headers, boolean persistent) throws IOException {
        boolean keepAlive =
                persistent && !headers.getOrDefault("connection", "").contains("close");
        String length = headers.get("content-length");
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        if (headers.getOrDefault("transfer-encoding", "").endsWith("chunked")) {
            for (int size = chunkSize(); size > 0; size = chunkSize()) {
                copy(size, body);
                line();
            }
            headers();
        } else if (length != null) {
            copy(number(length, 10), body);
        } else if (status != 204 && status != 304) {
            keepAlive = false;
            while (position < limit || fill()) {
                copy(limit - position, body);
            }
        }
        // Bytes that nobody asked for would be taken for the next answer.
        return new Response(status, body.toByteArray(), keepAlive && position == limit);
    }

    private Map<String, String> headers() throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (int count = 0; count < MOST_HEADERS; count++) {
            String line = line().toLowerCase(Locale.ROOT);
            if (line.isEmpty()) {
                return headers;
            }
            int colon = line.indexOf(':');
            if (colon > 0) {
                headers.put(line.substring(0, colon), line.substring(colon + 1).strip());
            }
        }
        throw new ProtocolException("the answer has too many headers");
    }

    private int chunkSize() throws IOException {
        return number(line().split(";", 2)[0].strip(), 16);
    }

    private static int number(String text, int radix) throws ProtocolException {
        try {
            int number = Integer.parseInt(text, radix);
            if (number >= 0) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below.
        }
        throw new ProtocolException("the answer has a malformed status or length");
    }

    private void copy(int length, ByteArrayOutputStream body) throws IOException {
        if (length > MOST_BODY_BYTES - body.size()) {
            throw new ProtocolException("the answer is too long");
        }
        for (int left = length; left > 0; ) {
            if (position == limit) {
                fillOrThrow();
            }
            int part = Math.min(left, limit - position);
            body.write(buffer, position, part);
            position += part;
            left -= part;
        }
    }

    private String line() throws IOException {
        for (int length = 0; ; length++) {
            if (length == buffer.length) {
                throw new ProtocolException("the answer has too long a line");
            }
            if (position + length == limit) {
                fillOrThrow();
            }
            if (buffer[position + length] == '\n') {
                String line = new String(buffer, position, length, StandardCharsets.ISO_8859_1);
                position += length + 1;
                return line.stripTrailing();
            }
        }
    }

    private void fillOrThrow() throws IOException {
        if (!fill()) {
            throw new EOFException("the connection was closed before the answer was complete");
        }
    }

    /** Moves the unread bytes to the front, and reads more after them. */
    private boolean fill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        int read = input.read(buffer, limit, buffer.length - limit);
        limit += Math.max(read, 0);
        return read > 0;
    }
}
