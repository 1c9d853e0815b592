package io.redjay.internal.settings;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a setting as someone wrote it, in dotted parts. A cache's name is whatever stands between {@code caches}
 * and a known setting, which is unambiguous because no setting's path ends in another's.
 */
record Key(List<String> parts) {
    static final String ROOT = "redjay";
    static final String DEFAULTS = "defaults";
    static final String CACHES = "caches";

    private static final int NAME_AT = 2;
    private static final Pattern QUOTED_NAME = Pattern.compile("redjay\\.caches\\.(\"(?:[^\"\\\\]|\\\\.)*+\")\\.(.*)");

    /** A mistyped separator, as in {@code -Dredjay.password:secret}, makes the value part of the key. */
    private static final Pattern RUN_ON = Pattern.compile(
            "(?is)^(redjay\\.(?!caches?\\.)[\\w.-]*?password|redjay\\.(?!caches?\\.)[^:=\\s]*[:=\\s]|.*?://).+");

    /** Reads a flat key, in which a cache's name is either literal or one string quoted as in HOCON. */
    static Key of(String flat) {
        Matcher quoted = QUOTED_NAME.matcher(flat);
        if (!quoted.matches()) {
            return new Key(split(flat));
        }
        try {
            return ofCache(ConfigUtil.splitPath(quoted.group(1)).get(0), quoted.group(2));
        } catch (ConfigException e) {
            throw new Refusal("the quoted cache name is not a valid string; write a backslash in it twice");
        }
    }

    static Key ofCache(String cache, String setting) {
        return new Key(List.of(ROOT, CACHES)).child(cache).child(setting);
    }

    static List<String> split(String dotted) {
        return List.of(dotted.split("\\.", -1));
    }

    /** Appends one key of a HOCON block. Its dots are only text when it stands where a cache's name does. */
    Key child(String name) {
        List<String> longer = new ArrayList<>(parts);
        longer.addAll(parts.equals(List.of(ROOT, CACHES)) ? List.of(name) : split(name));
        return new Key(List.copyOf(longer));
    }

    boolean isRedjays() {
        return parts.get(0).equals(ROOT) && !isUnder("testkit");
    }

    boolean isUnder(String section) {
        return parts.size() > NAME_AT && parts.subList(0, NAME_AT).equals(List.of(ROOT, section));
    }

    /** Returns the setting that this key names, if it is spelt right and in the right place. */
    Optional<Setting<?>> setting() {
        return (isUnder(DEFAULTS) || isUnder(CACHES) ? Setting.PER_CACHE : Setting.PER_MANAGER)
                .stream().filter(this::names).findFirst();
    }

    private boolean names(Setting<?> setting) {
        int start = parts.size() - setting.path().size();
        boolean placed = isUnder(CACHES) ? start > NAME_AT : start == (isUnder(DEFAULTS) ? NAME_AT : 1);
        return placed && isRedjays() && parts.subList(start, parts.size()).equals(setting.path());
    }

    /** Returns the name of the cache, for a key under {@code caches} that ends in so many parts of a setting. */
    String cacheName(int settingParts) {
        List<String> name = parts.subList(NAME_AT, parts.size() - settingParts);
        // Otherwise orders.near-cache.ttl would quietly configure a cache called "orders.near-cache".
        if (name.size() > 1 && name.getLast().equals("near-cache")) {
            throw new Refusal("near-cache has only the settings enabled and max-entries;"
                    + " if it is part of the cache's name, put that name in double quotes");
        }
        String joined = String.join(".", name);
        if (joined.isEmpty()) {
            throw new Refusal("the cache's name is empty");
        }
        return joined;
    }

    /** Returns whether this is a cache's name, followed by something that could be a setting of it. */
    boolean endsInCacheSetting() {
        return isUnder(CACHES) && setting().isPresent();
    }

    /** Returns the key for a message, without any value that ran into it. */
    @Override
    public String toString() {
        String text = String.join(".", parts);
        return setting().isPresent() ? text : RUN_ON.matcher(text).replaceFirst("$1...");
    }
}
