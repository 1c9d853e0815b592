package io.redjay.internal.redis;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Lua script. It is called by digest, and sent whole to a server that does not know it. */
public final class Script {
    private static final byte[] EVAL = Command.word("EVAL");
    private static final byte[] EVALSHA = Command.word("EVALSHA");

    private final byte[] source;
    private final byte[] digest;

    private Script(byte[] source) throws NoSuchAlgorithmException {
        this.source = source;
        this.digest = Command.word(
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(source)));
    }

    /** Joins the files that lie beside {@code owner}: Redis has no way for one script to import another. */
    public static Script load(Class<?> owner, String... files) {
        ByteArrayOutputStream source = new ByteArrayOutputStream();
        try {
            for (String file : files) {
                try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(file), file)) {
                    in.transferTo(source);
                }
            }
            return new Script(source.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This JVM lacks SHA-1, by which Redis names scripts", e);
        }
    }

    /** A call whose first {@code keyCount} words are keys, and the rest arguments. */
    public Command call(int keyCount, byte[]... keysAndArguments) {
        byte[][] words = new byte[3 + keysAndArguments.length][];
        words[0] = EVALSHA;
        words[1] = digest;
        words[2] = Command.word(keyCount);
        System.arraycopy(keysAndArguments, 0, words, 3, keysAndArguments.length);
        return new Command(words, this);
    }

    @Nullable
    Command withSource(byte[][] callByDigest) {
        if (Arrays.equals(callByDigest[0], EVAL)) {
            return null;
        }
        byte[][] words = callByDigest.clone();
        words[0] = EVAL;
        words[1] = source;
        return new Command(words, this);
    }
}
