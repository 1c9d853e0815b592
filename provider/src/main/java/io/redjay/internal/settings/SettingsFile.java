package io.redjay.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.ConfigValueFactory;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and reads a settings file on this machine. */
final class SettingsFile {
    /** A {@code file:} URL with a host is fetched by FTP, and {@code jar:} wraps any protocol. */
    private static final Pattern LOCAL = Pattern.compile("(?i)classpath:|(jar:)?(file|nested):(?!//(?!/|localhost/))");

    /** Spaces after the backslash would end a list early, and leave its next line as a key of its own. */
    private static final Pattern PADDED_CONTINUATION = Pattern.compile("(?m)([,=]\\h*\\\\)\\h+$");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{.+}");
    private static final Pattern QUOTED = Pattern.compile("([\"']).*\\1");

    private SettingsFile() {}

    static boolean isLocal(URI uri) {
        return LOCAL.matcher(uri.toString()).lookingAt();
    }

    static URL locate(URI uri, ClassLoader loader) {
        if (uri.getScheme().equalsIgnoreCase("classpath")) {
            URL found = resource(uri.getSchemeSpecificPart(), loader);
            if (found == null) {
                throw new Refusal("no such file on the class path; check its name, and that the build packages it");
            }
            return found;
        }
        try {
            return uri.toURL();
        } catch (MalformedURLException e) {
            throw new Refusal("this JVM cannot open such a URL; a file in a jar is jar:file:/app.jar!/redjay.conf");
        }
    }

    static @Nullable URL resource(String name, ClassLoader loader) {
        return loader.getResource(name.replaceFirst("^/+", ""));
    }

    /** Returns the file's entries under {@code redjay}. */
    static List<Entry> read(URL url, ClassLoader loader, Problems problems) {
        String name = url.getPath().toLowerCase(Locale.ROOT);
        boolean flat = name.endsWith(".properties");
        if (!flat && !name.endsWith(".conf") && !name.endsWith(".json")) {
            throw new Refusal("the name of a settings file ends in .conf, .json or .properties");
        }
        String text =
                text(url).orElseThrow(() -> new Refusal("no such file, or no permission to read it; check the path"));
        return ownEntries(flat ? properties(text, url, problems) : Hocon.read(text, url, loader, problems), problems);
    }

    /** Returns the text of a file, or nothing if it is missing. */
    static Optional<String> text(URL url) {
        return bytes(url).map(bytes -> {
            try {
                String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
                // HOCON ends a line only at LF, so one comment could swallow a whole file of CRs.
                return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
            } catch (CharacterCodingException e) {
                throw new Refusal("the file is not UTF-8 text; save it as UTF-8");
            }
        });
    }

    static Optional<byte[]> bytes(URL url) {
        try {
            URLConnection connection = url.openConnection();
            // A cached connection keeps its jar open for the life of the JVM.
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                return Optional.of(in.readAllBytes());
            }
        } catch (FileNotFoundException | NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new Refusal("the file cannot be read (" + e + ")");
        }
    }

    private static List<Entry> properties(String text, URL url, Problems problems) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(PADDED_CONTINUATION.matcher(text).replaceAll("$1")));
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal("a \\u is not followed by four hex digits; write a backslash as \\\\");
        }
        List<Entry> entries = new ArrayList<>();
        for (String name : new TreeSet<>(properties.stringPropertyNames())) {
            // Stripped here, passwords too, because nobody can see a space at the end of a line.
            String value = Values.strip(properties.getProperty(name));
            Entry entry = new Entry(Key.of(Values.strip(name)), ConfigValueFactory.fromAnyRef(value), url.toString());
            if (entry.key().isRedjays() && PLACEHOLDER.matcher(value).matches()) {
                problems.add(entry.toString(), "${...} is not replaced in a .properties file; use a .conf file");
            } else if (entry.key().isRedjays() && QUOTED.matcher(value).matches()) {
                problems.add(
                        entry.toString(),
                        "a .properties file keeps quotes as part of the value;"
                                + " remove them, or use a .conf file if they belong");
            } else {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** A file may be shared with other libraries, so foreign keys pass unless they look meant for Redjay. */
    private static List<Entry> ownEntries(List<Entry> all, Problems problems) {
        List<Entry> own = all.stream().filter(entry -> entry.key().isRedjays()).toList();
        List<Key> ownKeys = own.stream().map(Entry::key).toList();
        boolean meantForRedjay = !own.isEmpty();
        for (Entry entry : all) {
            Optional<Key> meant = withPrefix(entry.key());
            // A key that is also there with its prefix is a variable for a substitution.
            if (meant.isPresent() && !ownKeys.contains(meant.get())) {
                problems.add(entry.toString(), "settings start with \"redjay.\"; write " + meant.get());
                meantForRedjay = true;
            }
        }
        if (!meantForRedjay && !all.isEmpty()) {
            throw new Refusal("none of the file's keys starts with \"redjay.\", as in redjay.uri");
        }
        return own;
    }

    /** Returns the setting that a key would be, if its prefix were not missing or misspelt. */
    private static Optional<Key> withPrefix(Key key) {
        List<String> parts = new ArrayList<>(key.parts());
        if (parts.get(0).equals(Key.ROOT)) {
            return Optional.empty();
        }
        if (Spelling.resembles(parts.get(0), Key.ROOT)) {
            parts.remove(0);
        }
        parts.add(0, Key.ROOT);
        return Optional.of(new Key(parts)).filter(meant -> meant.setting().isPresent());
    }
}
