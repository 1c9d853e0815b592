package io.redjay.internal.codec;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Feeds damaged keys and values to the decoders. Whatever escapes them ends the run: an exception, an exhausted
 * heap, or a value that cannot be copied. Arguments: a seed, and a number of rounds or a duration such as PT10M.
 */
final class CodecFuzzer {
    private static final byte[] EXTREMES = {0, 1, 2, 0x7F, -128, -1, 96, 97};
    private static final byte[][] HUGE = {{-1, -1, -1, -1, 7}, {0x7F, -1, -1, -16}, {-1, -1, -1, 0x1F}, {1, 0, 0, 0}};
    private static final int MAX_CORPUS = 5000;

    private final Random random;
    private final Values values = Options.values();
    private final Keys keys = Options.keys(o -> o.compactUuids = true);
    private final List<byte[]> storedValues = new ArrayList<>();
    private final List<byte[]> storedKeys = new ArrayList<>();
    private long readable;

    private CodecFuzzer(long seed) {
        this.random = new Random(seed);
        OrdinaryValues.all().forEach(value -> storedValues.add(values.encode(value)));
        KeysTest.ordinaryKeys().forEach(key -> storedKeys.add(keys.encode(new byte[0], key)));
        LongStream.range(0, 200).forEach(i -> {
            storedValues.add(values.encode(Generated.graph(i)));
            storedKeys.add(keys.encode(new byte[0], Generated.key(i, i)));
        });
        for (int size = 40; size < 400; size += 20) {
            storedValues.add(values.encode(
                    LongStream.range(0, size).mapToObj(Model.Order::of).toList()));
        }
    }

    public static void main(String[] arguments) {
        CodecFuzzer fuzzer = new CodecFuzzer(Long.parseLong(arguments[0]));
        boolean timed = arguments[1].startsWith("P");
        long end = timed ? System.nanoTime() + Duration.parse(arguments[1]).toNanos() : Long.parseLong(arguments[1]);
        long rounds = 0;
        while ((timed ? System.nanoTime() : rounds) - end < 0) {
            fuzzer.attempt(fuzzer.storedValues, fuzzer::readValue);
            fuzzer.attempt(fuzzer.storedKeys, fuzzer::readKey);
            rounds++;
        }
        System.out.println("Survived " + 2 * rounds + " inputs, of which " + fuzzer.readable + " were readable");
    }

    private void attempt(List<byte[]> corpus, Consumer<byte[]> decoder) {
        byte[] input = pick(corpus);
        for (int i = random.nextInt(3); i >= 0; i--) {
            input = damage(input, pick(corpus));
        }
        long before = readable;
        try {
            decoder.accept(input);
        } catch (RuntimeException | Error e) {
            throw new AssertionError("On the input " + HexFormat.of().formatHex(input), e);
        }
        // Damage that is still readable leads deeper the next time.
        if (readable > before && corpus.size() < MAX_CORPUS && input.length < 4096 && random.nextInt(100) == 0) {
            corpus.add(input);
        }
    }

    private void readValue(byte[] stored) {
        Object value = values.decode(stored);
        if (value != null) {
            readable++;
            Options.hit(values.retain(value, stored));
        }
    }

    private void readKey(byte[] bytes) {
        Object key = keys.decode(bytes, 0);
        if (key != null) {
            readable++;
            if (!Arrays.equals(keys.encode(new byte[0], keys.retain(key).value()), bytes)) {
                throw new AssertionError("The key has other bytes than it came from");
            }
        }
    }

    private byte[] damage(byte[] input, byte[] donor) {
        int at = random.nextInt(input.length + 1);
        int from = random.nextInt(donor.length + 1);
        byte[] huge = HUGE[random.nextInt(HUGE.length)];
        return switch (random.nextInt(7)) {
            case 0 -> splice(input, at, 1, new byte[] {(byte) random.nextInt()});
            case 1 -> splice(input, at, 1, new byte[] {EXTREMES[random.nextInt(EXTREMES.length)]});
            case 2 ->
                splice(input, at, 1, new byte[] {(byte) (at < input.length ? input[at] ^ (1 << random.nextInt(8)) : 0)
                });
            case 3 -> splice(input, at, random.nextBoolean() ? 1 : huge.length, huge);
            case 4 -> splice(input, at, random.nextBoolean() ? input.length : random.nextInt(8), new byte[0]);
            case 5 -> splice(input, at, random.nextInt(8), Arrays.copyOfRange(donor, from, from + random.nextInt(40)));
            default -> splice(input, at, input.length, Arrays.copyOfRange(donor, from, donor.length));
        };
    }

    private static byte[] splice(byte[] input, int at, int removed, byte[] inserted) {
        int resume = Math.min(input.length, at + removed);
        byte[] result = Arrays.copyOf(input, at + inserted.length + input.length - resume);
        System.arraycopy(inserted, 0, result, at, inserted.length);
        System.arraycopy(input, resume, result, at + inserted.length, input.length - resume);
        return result;
    }

    private byte[] pick(List<byte[]> corpus) {
        return corpus.get(random.nextInt(corpus.size()));
    }
}
