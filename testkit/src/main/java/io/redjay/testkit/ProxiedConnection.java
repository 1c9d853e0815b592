package io.redjay.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client's connection to a {@link FaultProxy}, its twin to the server, and the threads between them. */
final class ProxiedConnection {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int GREETING_BYTES = 4_096;

    /** {@code AUTH user password}, alone or within {@code HELLO}. */
    private static final Pattern SIGN_IN =
            Pattern.compile("\r\nAUTH\r\n\\$\\d+\r\n([^\r]*)\r\n\\$", Pattern.CASE_INSENSITIVE);

    private final Socket client;
    private final Socket server = new Socket();
    private final Consumer<ProxiedConnection> onClose;
    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable String user;
    private int received;
    private boolean closed;

    ProxiedConnection(Socket client, Consumer<ProxiedConnection> onClose) {
        this.client = client;
        this.onClose = onClose;
    }

    void start(InetSocketAddress address, Valve requestValve, Valve replyValve) {
        DelayLine requests = new DelayLine(requestValve, this);
        DelayLine replies = new DelayLine(replyValve, this);
        spawn(() -> requests.receive(client, this::lookForUser));
        spawn(() -> {
            // A silent network hides the client from the server, and a dead server from the client.
            requestValve.awaitOpen(this);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            server.connect(address, CONNECT_TIMEOUT_MILLIS);
            spawn(() -> replies.receive(server, bytes -> {}));
            spawn(() -> {
                replies.deliver(client);
                close();
            });
            requests.deliver(server);
            // Only half: replies may still be on their way.
            server.shutdownOutput();
        });
    }

    InetAddress source() {
        return client.getInetAddress();
    }

    /** The ACL user that the client signed in as, if it has. */
    @Nullable
    String user() {
        return user;
    }

    private void lookForUser(byte[] request) {
        if (user == null && received < GREETING_BYTES) {
            received += request.length;
            Matcher signIn = SIGN_IN.matcher(new String(request, StandardCharsets.UTF_8));
            if (signIn.find()) {
                user = signIn.group(1);
            }
        }
    }

    private synchronized void spawn(Task task) {
        if (closed) {
            return;
        }
        Runnable body = () -> {
            try {
                task.run();
            } catch (IOException | InterruptedException broken) {
                close();
            }
        };
        Thread thread = new Thread(body, "redjay-testkit-proxy-" + client.getLocalPort() + "-" + client.getPort());
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    /** Closes both sockets, and drops what is in flight. */
    synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (client;
                server) {
            threads.forEach(Thread::interrupt);
        } catch (IOException alreadyBroken) {
            // The sockets are released all the same.
        }
        onClose.accept(this);
    }

    private interface Task {
        void run() throws IOException, InterruptedException;
    }
}
