package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.workloads.RawSockets.Exchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The limit for many blocking callers on one connection: each must sleep and be woken once. One caller at a time
 * writes what has queued up and reads the replies. There are no time-outs, redirects or pushes, and nothing is coded.
 */
final class BareMultiplexer {
    private enum State {
        WAITING,
        LEADING,
        ANSWERED
    }

    private static final class Call {
        final Thread caller = Thread.currentThread();
        final Exchange exchange;
        volatile State state = State.WAITING;

        Call(Exchange exchange) {
            this.exchange = exchange;
        }

        void become(State next) {
            state = next;
            if (caller != Thread.currentThread()) {
                LockSupport.unpark(caller);
            }
        }
    }

    private final Socket socket;
    private final byte[] buffer = new byte[1 << 20];
    private List<Call> queued = new ArrayList<>();
    private boolean led;

    BareMultiplexer(Socket socket) {
        this.socket = socket;
    }

    void call(Exchange exchange) {
        Call call = new Call(exchange);
        synchronized (this) {
            queued.add(call);
            call.state = led ? State.WAITING : State.LEADING;
            led = true;
        }
        while (call.state == State.WAITING) {
            LockSupport.park();
        }
        if (call.state == State.LEADING) {
            lead();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // the fastest of the set-ups tried: it makes for larger writes
    private void lead() {
        Thread.yield();
        List<Call> calls;
        synchronized (this) {
            calls = queued;
            queued = new ArrayList<>();
        }
        try {
            exchange(calls);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            calls.forEach(call -> call.become(State.ANSWERED));
            Call next;
            synchronized (this) {
                led = !queued.isEmpty();
                next = led ? queued.get(0) : null;
            }
            if (next != null) {
                next.become(State.LEADING);
            }
        }
    }

    private void exchange(List<Call> calls) throws IOException {
        int size = 0;
        int due = 0;
        for (Call call : calls) {
            byte[] command = call.exchange.commands();
            System.arraycopy(command, 0, buffer, size, command.length);
            size += command.length;
            due += call.exchange.replies().length;
        }
        socket.getOutputStream().write(buffer, 0, size);
        check(socket.getInputStream().readNBytes(buffer, 0, due) == due, "missing replies");
        byte[] first = calls.get(0).exchange.replies();
        check(Arrays.equals(buffer, 0, first.length, first, 0, first.length), "unexpected replies");
    }
}
