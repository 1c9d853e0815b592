package io.redjay.bench;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** What the user typed, made fit to be shown. */
final class Typed {
    private Typed() {}

    /** As it could be typed again, but without passwords, and without the directory that is only this machine's. */
    static String command(String... arguments) {
        String words = Stream.of(arguments)
                .map(Typed::withoutPasswords)
                .map(word -> word.matches("[\\w./:=,@%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .map(word -> " " + word)
                .collect(joining());
        return "scripts/bench" + words.replaceAll(" (-o|--out)[ =]('[^']*'|\\S+)", "");
    }

    /** A password runs to the last {@code @}, and may hold anything. */
    static String withoutPasswords(String text) {
        return text.replaceFirst("(?s)://.*@", "://***@");
    }
}
