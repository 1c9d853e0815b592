package io.redjay.internal.redis;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;

/**
 * The TCP socket under TLS, on which only reads report a broken connection. A server that rejects our certificate sends
 * an alert and resets the connection while we still write. TLS would give up at that write with the alert unread, and
 * the refusal would pass for an outage.
 */
final class TlsCarrier extends Socket {
    @Override
    public OutputStream getOutputStream() throws IOException {
        return new FilterOutputStream(super.getOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException broken) {
                    // Every write is followed by a read, which fails too.
                }
            }
        };
    }
}
