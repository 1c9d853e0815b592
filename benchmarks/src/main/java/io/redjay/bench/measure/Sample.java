package io.redjay.bench.measure;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * What a stretch of measuring found.
 *
 * @param clientCpuNanos of all threads of the contender's JVM, or NaN if unknown
 * @param serverCpuNanos of all primaries, or NaN if unknown
 * @param latencies in nanoseconds; in a closed loop they may cover only some of the operations
 */
public record Sample(
        long operations,
        long nanos,
        long allocatedBytes,
        double clientCpuNanos,
        double serverCpuNanos,
        Histogram latencies) {

    public static Sample empty() {
        return new Sample(0, 0, 0, 0, 0, newHistogram());
    }

    public static Histogram newHistogram() {
        // Two digits keep it small enough not to push the workload's data out of the CPU's cache.
        return new Histogram(2);
    }

    public Sample plus(Sample other) {
        Histogram merged = newHistogram();
        merged.add(latencies);
        merged.add(other.latencies);
        return new Sample(
                operations + other.operations,
                nanos + other.nanos,
                allocatedBytes + other.allocatedBytes,
                clientCpuNanos + other.clientCpuNanos,
                serverCpuNanos + other.serverCpuNanos,
                merged);
    }

    public double operationsPerSecond() {
        return operations * 1e9 / nanos;
    }

    public double bytesPerOperation() {
        return (double) allocatedBytes / operations;
    }

    /** NaN if unknown. */
    public double clientCpuNanosPerOperation() {
        return clientCpuNanos / operations;
    }

    /** NaN if unknown. */
    public double serverCpuNanosPerOperation() {
        return serverCpuNanos / operations;
    }

    /** One line of text, for the pipe between JVMs. */
    public String encode() {
        ByteBuffer buffer = ByteBuffer.allocate(latencies.getNeededByteBufferCapacity());
        byte[] histogram = new byte[latencies.encodeIntoCompressedByteBuffer(buffer)];
        buffer.get(0, histogram);
        String text = Base64.getEncoder().encodeToString(histogram);
        return Stream.<Object>of(operations, nanos, allocatedBytes, clientCpuNanos, serverCpuNanos, text)
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    public static Sample decode(String line) {
        String[] words = line.split(" ", -1);
        try {
            ByteBuffer histogram = ByteBuffer.wrap(Base64.getDecoder().decode(words[5]));
            return new Sample(
                    Long.parseLong(words[0]),
                    Long.parseLong(words[1]),
                    Long.parseLong(words[2]),
                    Double.parseDouble(words[3]),
                    Double.parseDouble(words[4]),
                    Histogram.decodeFromCompressedByteBuffer(histogram, 0));
        } catch (DataFormatException e) {
            throw new IllegalArgumentException("not a sample: " + line, e);
        }
    }
}
