package io.redjay.tck.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.internal.settings.Settings;
import io.redjay.tck.manual.Page.Snippet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The YAML snippets are Spring's, so the starter's {@code YamlSnippetsTest} reads them. */
class SettingsSnippetsTest {
    private static final String CERTIFICATES = "/etc/redis/";

    @TempDir
    Path folder;

    static Stream<Snippet> settings() {
        return Page.snippetsIn("hocon", "properties");
    }

    static Stream<Snippet> dependencies() {
        return Page.snippetsIn("xml");
    }

    @Test
    void noSnippetEscapesItsCheckByItsLanguage() {
        assertThat(Page.all().stream().flatMap(Page::snippets))
                .allSatisfy(snippet -> assertThat(snippet.language())
                        .as(snippet.place())
                        .isIn("java", "hocon", "properties", "yaml", "xml", "sh", "text"));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void theParserAcceptsIt(Snippet snippet) throws IOException {
        Path file = Files.writeString(
                folder.resolve("redjay." + snippet.language().replace("hocon", "conf")),
                snippet.code().replace(CERTIFICATES, folder + "/"));

        if (snippet.code().contains(CERTIFICATES)) {
            // Files are opened only once every name and value has passed.
            assertThatThrownBy(() -> load(file))
                    .satisfies(
                            refusal -> assertThat(refusal.getMessage().lines().skip(1))
                                    .as(snippet.place())
                                    .isNotEmpty()
                                    .allMatch(problem -> problem.contains("no such file")));
        } else {
            assertThatCode(() -> load(file)).as(snippet.place()).doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @MethodSource("dependencies")
    void itNamesThisBuildsArtifacts(Snippet snippet) throws IOException {
        String parent = Files.readString(Page.ROOT.resolve("pom.xml"));
        String version = element("version", parent).get(0);
        String poms = element("module", parent).stream()
                .map(module -> Page.at(Page.ROOT.resolve(module + "/pom.xml")).text())
                .collect(joining());

        assertThat(element("groupId", snippet.code())).containsOnly("io.redjay");
        assertThat(element("artifactId", snippet.code())).isNotEmpty().isSubsetOf(element("artifactId", poms));
        assertThat(element("version", snippet.code())).isSubsetOf(version);
    }

    private static void load(Path file) {
        Properties alone = new Properties();
        alone.setProperty("redjay.use-system-settings", "false");
        Settings settings = Settings.load(file.toUri(), ClassLoader.getPlatformClassLoader(), alone);
        settings.cacheNames().forEach(name -> settings.cache(name, Map.of()));
    }

    private static List<String> element(String name, String xml) {
        return Page.find("<" + name + ">(.*?)</", xml).toList();
    }
}
