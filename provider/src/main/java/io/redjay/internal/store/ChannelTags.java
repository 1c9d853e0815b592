package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Slots;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The hash tags that put each channel in the middle of its range of slots. Found when first needed. */
final class ChannelTags {
    private static final int RANGE = Slots.COUNT / EventStore.CHANNELS;

    private static final byte[][] TAGS = Arrays.stream(Slots.tagsOf(IntStream.range(0, EventStore.CHANNELS)
                    .map(channel -> channel * RANGE + RANGE / 2)
                    .toArray()))
            .mapToObj(tag -> Command.word("{" + tag + "}"))
            .toArray(byte[][]::new);

    private ChannelTags() {}

    static byte[] of(int channel) {
        return TAGS[channel];
    }
}
