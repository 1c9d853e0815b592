package io.redjay.soak.history;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One entry of one cache. */
public record Key(Area area, String name) {
    public static final List<Key> ALL = Arrays.stream(Area.values())
            .flatMap(area -> IntStream.range(0, area.keys).mapToObj(i -> new Key(area, "k" + i)))
            .toList();

    private static final Map<Area, List<Key>> BY_AREA = ALL.stream().collect(Collectors.groupingBy(Key::area));
    private static final Map<String, Key> BY_TEXT = ALL.stream().collect(Collectors.toMap(Key::toString, key -> key));

    public static List<Key> in(Area area) {
        return Objects.requireNonNull(BY_AREA.get(area));
    }

    static Key parse(String text) {
        return Objects.requireNonNull(BY_TEXT.get(text), text);
    }

    public String inRedis() {
        return "redjay:" + this;
    }

    @Override
    public String toString() {
        return area.cacheName() + ":" + name;
    }
}
