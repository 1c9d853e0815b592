package io.redjay.tck.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual. */
record Page(Path path, String text) {
    static final Path ROOT = Path.of("..");

    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");

    /** A fenced block, which is named for the place where it starts. */
    record Snippet(String place, String language, String code) {
        @Override
        public String toString() {
            return place;
        }
    }

    static List<Page> all() {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md")
                                    .map(ROOT::resolve),
                            docs.filter(path -> path.toString().endsWith(".md")).sorted())
                    .map(Page::at)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Page at(Path path) {
        try {
            return new Page(path, Files.readString(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Stream<Snippet> snippetsIn(String... languages) {
        return all().stream()
                .flatMap(Page::snippets)
                .filter(snippet -> List.of(languages).contains(snippet.language()));
    }

    Stream<Snippet> snippets() {
        return FENCED.matcher(text).results().map(block -> {
            long line = text.substring(0, block.start()).lines().count() + 1;
            return new Snippet(this + ":" + line, block.group(1), block.group(2));
        });
    }

    /** The text outside the fenced blocks. */
    String prose() {
        return FENCED.matcher(text).replaceAll("");
    }

    /** What stands in backticks or in a fenced block. */
    Stream<String> code() {
        return Stream.concat(find("`([^`]+)`", prose()), snippets().map(Snippet::code));
    }

    /** The first group of each match. */
    static Stream<String> find(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    @Override
    public String toString() {
        return ROOT.relativize(path).toString();
    }
}
