package io.redjay.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The words of one Redis command. */
public final class Command {
    private static final byte[] ASKING = word("\0asking");

    private final byte[][] words;
    private final @Nullable Script script;
    private final long size;

    Command(byte[][] words, @Nullable Script script) {
        this.words = words;
        this.script = script;
        long bytes = 0;
        for (byte[] word : words) {
            bytes += word.length;
        }
        this.size = bytes;
    }

    public static Command of(byte[]... words) {
        return new Command(words, null);
    }

    public static Command of(String... words) {
        return new Command(Arrays.stream(words).map(Command::word).toArray(byte[][]::new), null);
    }

    public static byte[] word(String text) {
        return text.getBytes(UTF_8);
    }

    public static byte[] word(long number) {
        return word(Long.toString(number));
    }

    byte[][] words() {
        return words;
    }

    long size() {
        return size;
    }

    /** This call with the script's source in place of its digest, or null if it is not a call by digest. */
    @Nullable
    Command withSource() {
        return script == null ? null : script.withSource(words);
    }

    /** What to send behind {@code ASKING}. A script learns of that from one more argument. */
    Command whenAsking() {
        if (script == null) {
            return this;
        }
        byte[][] told = Arrays.copyOf(words, words.length + 1);
        told[words.length] = ASKING;
        return of(told);
    }
}
