package io.redjay.spring.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.health.autoconfigure.actuate.endpoint.HealthProperties;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.io.ByteArrayResource;

class YamlSnippetsTest {
    static List<String> snippets() throws IOException {
        List<String> snippets = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Path.of("../../docs")).filter(Files::isRegularFile)) {
            for (Path page :
                    Stream.concat(Stream.of(Path.of("../../README.md")), docs).toList()) {
                Pattern.compile("(?s)```yaml\n(.*?)```")
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(block -> snippets.add(block.group(1)));
            }
        }
        return snippets;
    }

    @ParameterizedTest
    @MethodSource("snippets")
    void redjayOrTheHealthEndpointAcceptsIt(String yaml) throws IOException {
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        new YamlPropertySourceLoader()
                .load("manual", new ByteArrayResource(yaml.getBytes(UTF_8)))
                .forEach(environment.getPropertySources()::addLast);
        Properties redjay = new EnvironmentSettings(environment, List.of()).settings();

        Settings.load(Settings.DEFAULT_URI, ClassLoader.getPlatformClassLoader(), redjay);
        boolean health = new Binder(ConfigurationPropertySources.from(environment.getPropertySources()))
                .bind(
                        "management.endpoint.health.status",
                        Bindable.of(HealthProperties.Status.class),
                        new NoUnboundElementsBindHandler(BindHandler.DEFAULT))
                .isBound();

        assertThat(health || !redjay.isEmpty()).as("whether anything reads it").isTrue();
    }
}
