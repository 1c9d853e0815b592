package io.redjay.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Pins version 1 of the format. JVMs of two releases share a server, so a line of the golden files may be added, but
 * never changed.
 */
class StorageFormatTest {
    private final Values values = Options.values();

    @Test
    void keysHaveTheirGoldenText() throws IOException {
        Keys keys = Options.keys();
        assertThat(KeysTest.ordinaryKeys().stream().map(key -> ">" + new String(keys.encode(new byte[0], key), UTF_8)))
                .containsExactlyElementsOf(golden("keys-v1.txt"));
    }

    @Test
    void goldenValuesAreStillReadAndStillWritten() throws IOException {
        List<Object> samples = samples();
        List<String> golden = golden("values-v1.txt");
        assertThat(golden).hasSameSizeAs(samples);
        for (int i = 0; i < golden.size(); i++) {
            String expected = Portrait.of(samples.get(i));
            assertThat(Portrait.of(values.decode(HexFormat.of().parseHex(golden.get(i)))))
                    .isEqualTo(expected);
            if (!expected.matches("(?s).*(\\$(SetN|Set12|MapN)|\\.HashSet).*")) {
                // Those are written in an order that differs between JVMs.
                assertThat(HexFormat.of().formatHex(values.encode(samples.get(i))))
                        .as(expected)
                        .isEqualTo(golden.get(i));
            }
        }
    }

    static List<Object> samples() {
        Object objectStream = new Model.Hooked(1, new Model.Bean("x"));
        return Stream.concat(Stream.of(objectStream), OrdinaryValues.plain().stream())
                .toList();
    }

    private static List<String> golden(String name) throws IOException {
        try (InputStream in = StorageFormatTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
