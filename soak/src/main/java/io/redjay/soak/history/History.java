package io.redjay.soak.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that a run has recorded, in any order. */
public record History(List<Event> events, List<Window> windows) {

    public static Path eventFile(Path folder, int jvm) {
        return folder.resolve("jvm" + jvm + ".history");
    }

    public static Path faultFile(Path folder) {
        return folder.resolve("faults.log");
    }

    public static History read(Path folder) throws IOException {
        List<Event> events = new ArrayList<>();
        for (int jvm = 0; jvm < Terms.JVMS; jvm++) {
            try (Stream<String> lines = Files.lines(eventFile(folder, jvm))) {
                lines.map(Event::parse).forEach(events::add);
            }
        }
        return new History(
                events,
                Files.readAllLines(faultFile(folder)).stream()
                        .map(Window::parse)
                        .toList());
    }
}
