package io.redjay.bench.measure;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** What a stretch of measuring found. Latencies are in nanoseconds, and may cover only some of the operations. */
public record Sample(long operations, long nanos, long allocatedBytes, Histogram latencies) {

    public static Sample empty() {
        return new Sample(0, 0, 0, newHistogram());
    }

    static Histogram newHistogram() {
        // Two digits keep it small enough not to push the workload's data out of the CPU's cache.
        return new Histogram(2);
    }

    public Sample plus(Sample other) {
        Histogram merged = newHistogram();
        merged.add(latencies);
        merged.add(other.latencies);
        return new Sample(
                operations + other.operations, nanos + other.nanos, allocatedBytes + other.allocatedBytes, merged);
    }

    public double operationsPerSecond() {
        return operations * 1e9 / nanos;
    }

    public double bytesPerOperation() {
        return (double) allocatedBytes / operations;
    }

    /** One line of text, for the pipe between JVMs. */
    public String encode() {
        ByteBuffer buffer = ByteBuffer.allocate(latencies.getNeededByteBufferCapacity());
        byte[] histogram = new byte[latencies.encodeIntoCompressedByteBuffer(buffer)];
        buffer.get(0, histogram);
        return operations + " " + nanos + " " + allocatedBytes + " "
                + Base64.getEncoder().encodeToString(histogram);
    }

    public static Sample decode(String line) {
        String[] words = line.split(" ", -1);
        try {
            ByteBuffer histogram = ByteBuffer.wrap(Base64.getDecoder().decode(words[3]));
            return new Sample(
                    Long.parseLong(words[0]),
                    Long.parseLong(words[1]),
                    Long.parseLong(words[2]),
                    Histogram.decodeFromCompressedByteBuffer(histogram, 0));
        } catch (DataFormatException e) {
            throw new IllegalArgumentException("not a sample: " + line, e);
        }
    }
}
