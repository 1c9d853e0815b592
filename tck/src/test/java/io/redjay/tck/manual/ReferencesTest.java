package io.redjay.tck.manual;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReferencesTest {
    static List<Page> pages() {
        return Page.all();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyRelativeLinkLeadsToAFileAndItsHeading(Page page) {
        assertThat(links(page).filter(link -> !resolves(link, page)))
                .as("broken links in %s", page)
                .isEmpty();
    }

    @Test
    void theReadmeLinksToEveryPage() {
        List<Page> pages = Page.all();

        assertThat(pages.stream().skip(1).map(Page::toString))
                .isSubsetOf(links(pages.get(0)).toList());
    }

    @Test
    void everyScriptThatIsNamedExists() {
        assertThat(named("\\b(scripts/[\\w./-]*\\w)"))
                .isNotEmpty()
                .allSatisfy(script -> assertThat(Page.ROOT.resolve(script)).exists());
    }

    @Test
    void everyTestThatIsNamedExists() throws IOException {
        try (Stream<Path> tests = Files.find(
                Page.ROOT, 12, (path, attributes) -> path.toString().matches(".*/src/test/java/.*Test\\.java"))) {
            assertThat(named("\\b([A-Z]\\w+Test)\\b"))
                    .isNotEmpty()
                    .isSubsetOf(tests.map(path -> path.getFileName().toString().replace(".java", ""))
                            .toList());
        }
    }

    private static Set<String> named(String regex) {
        return Page.all().stream()
                .flatMap(Page::code)
                .flatMap(code -> Page.find(regex, code))
                .collect(toSet());
    }

    private static Stream<String> links(Page page) {
        return Page.find("]\\((?!https?:)([^)]+)\\)", page.prose());
    }

    private static boolean resolves(String link, Page from) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? from.path() : from.path().resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1
                        || Page.find("(?m)^#+ (.*)", Page.at(target).prose())
                                .map(ReferencesTest::anchor)
                                .anyMatch(parts[1]::equals));
    }

    /** As GitHub forms it. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }
}
