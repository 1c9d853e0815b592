package io.redjay.internal.codec;

import io.redjay.internal.codec.types.CodecException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Logs unreadable bytes once for each class to blame, and once for all that blame none. Thread-safe. */
final class Warnings {
    /** Class names come from untrusted bytes, so neither their number nor their length is taken on trust. */
    private static final int MAX_CLASSES = 256;

    private static final int MAX_TEXT = 400;

    private final Set<String> logged = new HashSet<>();
    private final String consequence;

    Warnings(String consequence) {
        this.consequence = consequence;
    }

    void report(Throwable failure) {
        CodecException problem = CodecException.from(failure);
        if (isFirst(printable(Objects.toString(problem.className(), "")))) {
            LoggerFactory.getLogger(Warnings.class)
                    .warn(
                            "{}: {}. This is logged once for each class.",
                            consequence,
                            printable(String.valueOf(problem.getMessage())));
        }
    }

    private synchronized boolean isFirst(String className) {
        return logged.size() < MAX_CLASSES && logged.add(className);
    }

    private static String printable(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT))
                .replace('\n', ' ')
                .replace('\r', ' ');
    }
}
