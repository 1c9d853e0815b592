package io.redjay.internal.codec.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Limits;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Percent-escaping, which keeps braces out of Redis keys and punctuation out of a composite key's parts. */
public final class KeyText {
    /** Starts every key that is not a string. */
    public static final char MARK = '#';

    private static final String ALWAYS = "%{}";
    private static final String IN_TERM = ALWAYS + "(),=";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private KeyText() {}

    /** Returns whether a character stands for itself, as one byte, anywhere in a string key but the start. */
    public static boolean isPlain(char c) {
        return c < 0x80 && c != '%' && c != '{' && c != '}';
    }

    /** Returns the text of a key that is a string. */
    public static String ofString(String key) {
        StringBuilder text = new StringBuilder();
        boolean marked = !key.isEmpty() && key.charAt(0) == MARK;
        if (marked) {
            appendEscape(text, MARK);
        }
        append(text, marked ? key.substring(1) : key, ALWAYS);
        return text.toString();
    }

    /** Returns bytes from a {@code KeyEncoder}, or of a compact UUID, without braces. */
    public static byte[] escapeBytes(byte[] raw) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(raw.length + 6);
        for (byte b : raw) {
            if (ALWAYS.indexOf(b) >= 0) {
                out.write('%');
                out.writeBytes(HEX.toHexDigits(b).getBytes(UTF_8));
            } else {
                out.write(b);
            }
        }
        return out.toByteArray();
    }

    /** Reverses {@link #escapeBytes} for the rest of an array. */
    public static byte[] unescapeBytes(byte[] escaped, int offset) {
        return unescape(new String(escaped, offset, escaped.length - offset, ISO_8859_1))
                .getBytes(ISO_8859_1);
    }

    public static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        int i = 0;
        for (int escape = text.indexOf('%'); escape >= 0; escape = text.indexOf('%', i)) {
            plain.append(text, i, escape);
            boolean wide = text.charAt(escape + 1) == 'u';
            i = escape + (wide ? 6 : 3);
            plain.append((char) HexFormat.fromHexDigits(text, escape + (wide ? 2 : 1), i));
        }
        return plain.append(text, i, text.length()).toString();
    }

    /** Returns the refusal of a key that passes the limit. */
    public static CodecException tooLong() {
        return new CodecException("it takes more than " + Limits.MAX_KEY_BYTES + " bytes; key by a digest of it");
    }

    static void appendInTerm(StringBuilder out, String text) {
        append(out, text, IN_TERM);
    }

    private static void append(StringBuilder out, String text, String reserved) {
        int i = 0;
        while (i < text.length()) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                // UTF-8 has no form for half a pair.
                out.append("%u").append(HEX.toHexDigits((char) point));
            } else if (reserved.indexOf(point) >= 0) {
                appendEscape(out, (char) point);
            } else {
                out.appendCodePoint(point);
            }
        }
    }

    private static void appendEscape(StringBuilder out, char c) {
        out.append('%').append(HEX.toHexDigits((byte) c));
    }
}
