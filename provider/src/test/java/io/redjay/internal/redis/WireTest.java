package io.redjay.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Entries;
import io.redjay.harness.Servers;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WireTest {
    @Test
    void numbersAndNestedListsSurviveWhereverTheBuffersEnd() throws IOException {
        URI server = Servers.single().uri();
        try (Wire wire = new Wire(new Socket(server.getHost(), server.getPort()))) {
            for (int number = -20; number < 5000; number++) {
                wire.write(Command.of("EVAL", "return {ARGV[1] + 0, {}, {ARGV[1] % 10, false}}", "0", "" + number));
            }
            wire.flush();

            for (long number = -20; number < 5000; number++) {
                assertThat(wire.read())
                        .isEqualTo(List.of(number, List.of(), Arrays.asList(Math.floorMod(number, 10L), null)));
            }
        }
    }

    @Test
    void wordsAndRepliesOfAnyLengthSurviveWhereverTheBuffersEnd() throws IOException {
        URI server = Servers.single().uri();
        Random random = new Random(1);
        try (Wire wire = new Wire(new Socket(server.getHost(), server.getPort()))) {
            for (int round = 0; round < 100; round++) {
                List<byte[]> words = new ArrayList<>(List.of(Entries.noise(32 * 1024 - 80 + round, round)));
                while (words.size() < 200) {
                    words.add(Entries.noise(random.nextInt(1 << random.nextInt(13)), round));
                }
                for (byte[] word : words) {
                    wire.write(Command.of(Command.word("ECHO"), word));
                }
                wire.flush();

                for (byte[] word : words) {
                    assertThat(wire.read()).isEqualTo(word);
                }
            }
        }
    }
}
