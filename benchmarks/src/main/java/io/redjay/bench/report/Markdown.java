package io.redjay.bench.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;

/** The pieces of GitHub's Markdown that reports use. */
final class Markdown {
    private static final List<Extension> TABLES = List.of(TablesExtension.create());
    private static final MarkdownRenderer ESCAPER =
            MarkdownRenderer.builder().extensions(TABLES).build();

    private Markdown() {}

    static String text(String plain) {
        return ESCAPER.render(new Text(plain));
    }

    static String code(String plain) {
        return ESCAPER.render(new Code(plain.replace('\n', ' ')));
    }

    static String image(String description, String address) {
        return "![" + text(description) + "](" + address + ")";
    }

    static String list(Stream<String> items) {
        return items.map(item -> "- " + item).collect(joining("\n"));
    }

    /** The first two lines of a table. A title that ends in a colon is that of a column of numbers. */
    static String header(List<String> titles) {
        return line(titles.stream().map(title -> title.replaceFirst(":$", "")).toList()) + "\n"
                + line(titles.stream()
                        .map(title -> title.endsWith(":") ? "---:" : "---")
                        .toList());
    }

    static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    static String toHtml(String markdown) {
        return HtmlRenderer.builder()
                .extensions(TABLES)
                .escapeHtml(true)
                .build()
                .render(Parser.builder().extensions(TABLES).build().parse(markdown));
    }
}
