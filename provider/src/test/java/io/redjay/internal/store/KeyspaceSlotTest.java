package io.redjay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.internal.redis.Slots;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyspaceSlotTest {
    private final Keyspace keyspace = new Keyspace("shop", "Bücher {2}", 0);

    @Test
    void anEntryAndItsSideKeysHaveTheSlotThatRedisGivesThem() {
        for (byte[] prefix : new byte[][] {keyspace.entryPrefix(), keyspace.entryPrefix(new byte[0])}) {
            for (int length = 0; length < 100; length++) {
                RedisKey entry = keyspace.entry(Keyspace.join(
                        prefix,
                        ("é" + length).repeat(length).substring(0, length).getBytes(UTF_8)));

                assertThat(Stream.of(
                                        entry.bytes(),
                                        keyspace.lock(entry),
                                        keyspace.shadow(entry),
                                        keyspace.ceiling(entry))
                                .map(Slots::of))
                        .containsOnly(entry.slot());
            }
        }
    }
}
