package io.redjay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.Test;

class CompressionTest {
    private static final String JSON = IntStream.range(0, 150_000)
            .mapToObj(i -> "{\"id\":" + i + ",\"status\":\"SHIPPED\"}")
            .collect(Collectors.joining(",", "[", "]"));

    private final Values values = Options.values();
    private final Random random = new Random(1);

    @Test
    void largeTextShrinksAndComesBack() {
        byte[] stored = values.encode(JSON);
        assertThat(stored.length).isLessThan(JSON.length() / 4);
        assertThat(JSON.equals(values.decode(stored))).isTrue();
    }

    @Test
    void noiseAndSmallValuesAreLeftAsTheyAre() {
        for (int size : new int[] {5000, 5 << 20}) {
            byte[] noise = new byte[size];
            random.nextBytes(noise);
            byte[] stored = values.encode(noise);
            assertThat(stored.length).isBetween(size, size + 8);
            assertThat(Arrays.equals((byte[]) values.decode(stored), noise)).isTrue();
        }
        assertThat(values.encode("a".repeat(4000)).length).isGreaterThan(4000);
    }

    @Test
    void aCacheThatDoesNotCompressStillReadsWhatOthersDid() {
        Values plain = Options.values(o -> o.compress = false);
        assertThat(plain.encode(JSON).length).isGreaterThan(JSON.length());
        assertThat(JSON.equals(plain.decode(values.encode(JSON)))).isTrue();
    }

    @Test
    void theBlocksAreThoseOfTheLz4Library() {
        LZ4Factory library = LZ4Factory.safeInstance();
        for (int round = 0; round < 3000; round++) {
            byte[] plain = repetitive(round % 100 == 0 ? 200_000 : random.nextInt(round + 1));
            byte[] ours = new byte[plain.length * 2 + 64];
            ours = Arrays.copyOf(ours, Lz4.compress(plain, 0, plain.length, ours, 0));
            assertThat(library.safeDecompressor().decompress(ours, plain.length))
                    .isEqualTo(plain);
            for (byte[] block : new byte[][] {ours, library.fastCompressor().compress(plain)}) {
                byte[] back = new byte[plain.length];
                Lz4.decompress(block, 0, back);
                assertThat(back).isEqualTo(plain);
            }
        }
    }

    /** Runs of noise, and repeats of every length and distance. */
    private byte[] repetitive(int size) {
        byte[] bytes = new byte[size];
        int at = 0;
        while (at < size) {
            int distance =
                    at == 0 || random.nextBoolean() ? 0 : 1 + random.nextInt(Math.min(at, 1 << random.nextInt(18)));
            for (int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(11))); at < end; at++) {
                bytes[at] = distance == 0 ? (byte) random.nextInt() : bytes[at - distance];
            }
        }
        return bytes;
    }
}
