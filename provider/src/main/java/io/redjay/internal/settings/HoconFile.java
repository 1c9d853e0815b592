package io.redjay.internal.settings;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses one HOCON file with the files that it includes. Typesafe Config's own includer would fetch URLs, and cannot
 * find a file's neighbours through a {@code jar:} URL.
 *
 * @param includedBy the files that led to this one
 */
record HoconFile(URL url, ClassLoader loader, List<String> includedBy)
        implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderClasspath, ConfigIncluderURL {

    ConfigObject parse(String text) {
        ConfigParseOptions options = ConfigParseOptions.defaults()
                .setOriginDescription(url.toString())
                .setIncluder(this);
        return ConfigFactory.parseString(text, options).root();
    }

    @Override
    @SuppressWarnings("deprecation") // a URI cannot resolve a name within a jar
    public ConfigObject include(ConfigIncludeContext context, String name) {
        if (name.contains(":") || name.startsWith("//")) {
            throw unsupported();
        }
        try {
            return read(context, name, new URL(url, withExtension(name)));
        } catch (MalformedURLException e) {
            throw unsupported();
        }
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File file) {
        String name = file.getPath();
        return read(context, name, SettingsFile.locate(new File(withExtension(name)).toURI(), loader));
    }

    @Override
    public ConfigObject includeResources(ConfigIncludeContext context, String name) {
        return read(context, name, SettingsFile.resource(withExtension(name), loader));
    }

    @Override
    public ConfigObject includeURL(ConfigIncludeContext context, URL remote) {
        throw unsupported();
    }

    @Override
    public ConfigIncluder withFallback(ConfigIncluder fallback) {
        return this;
    }

    private ConfigObject read(ConfigIncludeContext context, String name, @Nullable URL included) {
        Optional<String> text = Optional.ofNullable(included).flatMap(SettingsFile::text);
        if (included == null || text.isEmpty()) {
            if (!context.parseOptions().getAllowMissing()) {
                throw new Refusal("the required include " + name + " is missing");
            }
            return ConfigFactory.empty().root();
        }
        List<String> chain =
                Stream.concat(includedBy.stream(), Stream.of(url.toString())).toList();
        if (includedBy.contains(included.toString())) {
            throw new Refusal(name + " includes itself; remove that include");
        }
        return new HoconFile(included, loader, chain).parse(text.get());
    }

    private static String withExtension(String name) {
        if (name.endsWith(".properties")) {
            throw unsupported();
        }
        return name.endsWith(".conf") || name.endsWith(".json") ? name : name + ".conf";
    }

    private static Refusal unsupported() {
        return new Refusal("include takes the path of a .conf or .json file, file(...) or classpath(...), and no URL");
    }
}
