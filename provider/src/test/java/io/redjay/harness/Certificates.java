package io.redjay.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A certificate authority in a folder. OpenSSL makes the files, so they have the forms that users have. */
public final class Certificates {
    public static final String EC = "ec -pkeyopt ec_paramgen_curve:prime256v1";

    private final Path folder;

    /** Makes {@code ca.crt}. */
    public Certificates(Path folder) {
        this.folder = folder;
        openssl("req -x509 -nodes -days 2 -subj /CN=authority-" + folder.getFileName() + " -keyout ca.key -out ca.crt"
                + " -newkey " + EC);
    }

    /** Makes {@code name.crt} and {@code name.key}, for names such as {@code DNS:localhost,IP:127.0.0.1}. */
    public void issue(String name, String keyKind, String hosts) {
        try {
            Files.writeString(folder.resolve(name + ".ext"), "subjectAltName=" + hosts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        openssl("req -nodes -subj /CN=%1$s -keyout %1$s.key -out %1$s.csr -newkey %2$s".formatted(name, keyKind));
        openssl(
                "x509 -req -days 2 -CA ca.crt -CAkey ca.key -CAcreateserial -in %1$s.csr -extfile %1$s.ext -out %1$s.crt"
                        .formatted(name));
    }

    public String path(String file) {
        return folder.resolve(file).toString();
    }

    /** For a server with the certificate {@code name}, which trusts this authority. */
    public String[] serverArguments(String name, String... more) {
        return Stream.concat(
                        Stream.of(
                                "--tls-cert-file",
                                path(name + ".crt"),
                                "--tls-key-file",
                                path(name + ".key"),
                                "--tls-ca-cert-file",
                                path("ca.crt")),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    public void openssl(String arguments) {
        List<String> command = new ArrayList<>(List.of("openssl"));
        command.addAll(List.of(arguments.split(" ", -1)));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException("The TLS tests need openssl on the PATH", e);
        }
    }
}
