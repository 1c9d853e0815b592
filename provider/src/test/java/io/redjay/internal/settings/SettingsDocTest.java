package io.redjay.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigValueFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsDocTest {
    private static final Path PAGE = Path.of("../docs/settings.md");

    @Test
    void theTablesListEverySettingWithItsDefault() throws IOException {
        assertThat(rows("Manager settings")).isEqualTo(rowsFor("redjay.", Setting.PER_MANAGER));
        assertThat(rows("Cache settings")).isEqualTo(rowsFor("", Setting.PER_CACHE));
    }

    @Test
    void everySampleFileGivesTheSameSettings(@TempDir Path folder) throws IOException {
        List<MatchResult> samples = Pattern.compile("(?s)```(hocon|properties)\n(.*?)```")
                .matcher(Files.readString(PAGE))
                .results()
                .toList();

        assertThat(samples).hasSize(2).allSatisfy(sample -> {
            Path file = folder.resolve("redjay." + sample.group(1).replace("hocon", "conf"));
            Settings settings =
                    Loads.load(Files.writeString(file, sample.group(2)).toUri(), new Properties());
            assertThat(settings.address()).hasToString("redis://cache-1:6379,cache-2:6379");
            assertThat(settings.cacheNames()).containsExactly("com.shop.Country", "orders");
            assertThat(settings.cache("orders", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(10));
            assertThat(settings.cache("com.shop.Country", Map.of()).ttl()).isNull();
        });
    }

    @Test
    void theSampleErrorIsTheRealOne() throws IOException {
        assertThat(Files.readString(PAGE))
                .contains(Loads.refusal(() -> Loads.with("redjay.timeout", "500", "redjay.caches.orders.tll", "1h")));
    }

    @Test
    void theExamplesInErrorsAreValid() {
        assertThat(Stream.concat(Setting.PER_MANAGER.stream(), Setting.PER_CACHE.stream()))
                .allSatisfy(setting -> setting.parse(ConfigValueFactory.fromAnyRef(setting.example())));
    }

    /** Returns the first two cells of each row of the table under a heading. */
    private static List<String> rows(String heading) throws IOException {
        return Files.readAllLines(PAGE).stream()
                .dropWhile(line -> !line.equals("## " + heading))
                .dropWhile(line -> !line.startsWith("| `"))
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> line.replace("`", "").split("\\|", -1))
                .map(cells -> cells[1].strip() + "=" + cells[2].strip())
                .toList();
    }

    private static List<String> rowsFor(String prefix, List<Setting<?>> settings) {
        return settings.stream()
                .map(setting -> prefix + setting.name() + "=" + setting.byDefault())
                .toList();
    }
}
