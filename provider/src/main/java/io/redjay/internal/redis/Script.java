package io.redjay.internal.redis;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Lua script. It is called by digest, and sent whole to a server that does not know it. */
public final class Script {
    private static final Pattern NEEDS = Pattern.compile("(?m)^-- Needs: (\\S+)");
    private static final byte[] EVAL = Command.word("EVAL");
    private static final byte[] EVALSHA = Command.word("EVALSHA");

    private final byte[] source;
    private final byte[] digest;

    private Script(byte[] source) throws NoSuchAlgorithmException {
        this.source = source;
        this.digest = Command.word(
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(source)));
    }

    /**
     * Joins the files that lie beside {@code owner}, each after those that its lines {@code -- Needs: FILE} name. Redis
     * has no way for one script to import another.
     */
    public static Script load(Class<?> owner, String... files) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String file : files) {
            gather(owner, file, texts);
        }
        try {
            return new Script(Command.word(String.join("", texts.values())));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This JVM lacks SHA-1, by which Redis names scripts", e);
        }
    }

    private static void gather(Class<?> owner, String file, Map<String, String> texts) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(file), file)) {
            String text = Request.text(in.readAllBytes());
            NEEDS.matcher(text).results().forEach(needed -> gather(owner, needed.group(1), texts));
            texts.putIfAbsent(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
