package io.redjay.testkit;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * The bytes in flight in one direction of one proxied connection. One thread receives and another delivers, so that
 * the delays of successive packets overlap as they do on a long wire.
 */
final class DelayLine {
    /** With this much in flight, receiving stops and TCP pushes back on the sender. */
    private static final int CAPACITY_BYTES = 16 << 20;

    private static final int PACKET_BYTES = 64 << 10;

    private final Valve valve;
    private final ProxiedConnection connection;
    private final BlockingQueue<Packet> inFlight = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(CAPACITY_BYTES);

    DelayLine(Valve valve, ProxiedConnection connection) {
        this.connection = connection;
        this.valve = valve;
    }

    /** Reads until the stream ends. The end travels as an empty packet, so that it is held and delayed too. */
    void receive(Socket from, Consumer<byte[]> onArrival) throws InterruptedException {
        byte[] buffer = new byte[PACKET_BYTES];
        int length;
        do {
            length = read(from, buffer);
            long dueNanos = System.nanoTime() + valve.delayNanos(connection);
            room.acquire(length);
            byte[] bytes = Arrays.copyOf(buffer, length);
            onArrival.accept(bytes);
            inFlight.add(new Packet(bytes, dueNanos));
        } while (length > 0);
    }

    private static int read(Socket from, byte[] buffer) {
        try {
            return Math.max(0, from.getInputStream().read(buffer));
        } catch (IOException reset) {
            return 0;
        }
    }

    /** Writes each packet when it is due and the valve is open, and returns when the end of the stream is. */
    void deliver(Socket to) throws IOException, InterruptedException {
        while (true) {
            Packet packet = inFlight.take();
            Thread.sleep(Duration.ofNanos(packet.dueNanos - System.nanoTime()));
            valve.awaitOpen(connection);
            if (packet.bytes.length == 0) {
                return;
            }
            to.getOutputStream().write(packet.bytes);
            room.release(packet.bytes.length);
        }
    }

    private static final class Packet {
        final byte[] bytes;
        final long dueNanos;

        Packet(byte[] bytes, long dueNanos) {
            this.bytes = bytes;
            this.dueNanos = dueNanos;
        }
    }
}
