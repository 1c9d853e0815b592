package io.redjay.soak.client;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Clock;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One JVM's history file. */
final class Journal implements AutoCloseable {
    final int jvm;
    final Clock clock;

    private final Writer file;

    Journal(int jvm, Clock clock, Path path) throws IOException {
        this.jvm = jvm;
        this.clock = clock;
        this.file = Files.newBufferedWriter(path);
    }

    void done(Call call, @Nullable Key key, long start, long end, long saw, long wrote) {
        add(call, key, start, end, Outcome.DONE, saw, wrote, "");
    }

    void add(Call call, @Nullable Key key, long start, long end, Outcome outcome, long saw, long wrote, String note) {
        try {
            file.write(new Event(jvm, call, key, start, end, outcome, saw, wrote, note) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
