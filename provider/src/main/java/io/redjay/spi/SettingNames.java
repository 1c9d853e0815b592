package io.redjay.spi;

import io.redjay.internal.settings.RelaxedNames;
import java.util.Optional;

/** For frameworks whose users spell one key in several ways. */
public final class SettingNames {
    private SettingNames() {}

    /**
     * Returns Redjay's spelling of a key, whatever its case and separators: {@code redjay.key-prefix} for
     * {@code redjay.keyPrefix} and {@code REDJAY_KEY_PREFIX}. The name of a cache is kept as it is written.
     *
     * @return empty if the key names no setting
     */
    public static Optional<String> standard(String key) {
        return RelaxedNames.standard(key);
    }
}
