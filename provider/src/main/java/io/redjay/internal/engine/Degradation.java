package io.redjay.internal.engine;

import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.List;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** What becomes of writes that Redis could not take. With {@code on-failure = degrade}, a later deletion stands in. */
final class Degradation {
    private final boolean enabled;
    private final Amends amends;
    private final @Nullable Writer writer;

    Degradation(boolean enabled, Amends amends, @Nullable Writer writer) {
        this.enabled = enabled;
        this.amends = amends;
        this.writer = writer;
    }

    /** Takes back the failures of those changes for which a deletion can stand in. */
    Pending excuse(List<Change> changes, boolean bulk) {
        if (!enabled) {
            return Pending.DONE;
        }
        List<Change> plain = changes.stream()
                .filter(change -> change.failure instanceof UnavailableException && change.operation.isPlain())
                .toList();
        if (plain.isEmpty()) {
            return Pending.DONE;
        }
        plain.forEach(change -> change.failure = null);
        Writer through = writer;
        Pending written = through == null
                ? Pending.DONE
                : Pending.blocking(() -> through.write(
                        plain.stream().filter(change -> !change.reachedWriter).toList(), bulk));
        // After the writer, or a load could put the old record back once the entry has been deleted.
        return written.always(() -> amends.deleteLater(
                plain.stream().map(change -> change.target.id()).toList()));
    }

    /** Throws the failure of a clear, unless a later one can stand in. */
    void excuseClear(CacheException failure) {
        throwUnlessExcused(failure);
        amends.deleteAll();
    }

    /** Deletes entries without the writer. Throws a failure, unless the later deletion can stand in. */
    void delete(List<RedisKey> ids) {
        try {
            amends.delete(ids);
        } catch (CacheException e) {
            throwUnlessExcused(e);
        }
    }

    private void throwUnlessExcused(CacheException failure) {
        if (!enabled || !(failure instanceof UnavailableException)) {
            throw failure;
        }
    }
}
