package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.workloads.RawSockets.Exchange;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The limit for many blocking callers on one connection with a long round trip, where no command may wait for the
 * reply to another. Each caller writes at once, and a thread of its own reads the replies.
 */
final class BarePipeline {
    private record Call(Exchange exchange, CompletableFuture<Boolean> answeredRightly) {}

    private final Socket socket;
    private final Queue<Call> unanswered = new ConcurrentLinkedQueue<>();

    BarePipeline(Socket socket) {
        this.socket = socket;
        Thread reader = new Thread(this::read, "reader");
        reader.setDaemon(true);
        reader.start();
    }

    void call(Exchange exchange) {
        Call call = new Call(exchange, new CompletableFuture<>());
        synchronized (this) {
            unanswered.add(call);
            try {
                socket.getOutputStream().write(exchange.commands());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        check(call.answeredRightly.join(), "unexpected replies");
    }

    private void read() {
        try (InputStream in = new BufferedInputStream(socket.getInputStream())) {
            for (in.mark(1); in.read() >= 0; in.mark(1)) {
                in.reset();
                Call call = unanswered.remove();
                byte[] due = call.exchange.replies();
                call.answeredRightly.complete(Arrays.equals(in.readNBytes(due.length), due));
            }
        } catch (IOException closed) {
            unanswered.forEach(call -> call.answeredRightly.complete(false));
        }
    }
}
