package io.redjay.internal.events;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.redjay.internal.codec.Retained;
import io.redjay.internal.near.Copy;
import io.redjay.internal.near.Fill;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.near.Region;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.EntryStore;
import io.redjay.internal.store.Read;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the fleet's listeners want of one cache. It is a near copy like any other, so asking costs no round trip. */
public final class AudienceView implements AutoCloseable {
    private static final Retained KEY = new Retained("audience", null, 0);

    private final NearCache near;
    private final Region region;
    private final EntryStore store;
    private final RedisKey key;

    private volatile int lastKnown = Audience.NOBODY;
    private volatile long trustedUntil = System.nanoTime();

    public AudienceView(NearCache near, EntryStore store, RedisKey key) {
        this.near = near;
        this.region = near.region(0);
        this.store = store;
        this.key = key;
    }

    /** Begins {@code work} with the answer: at once, unless Redis has to be asked. */
    Pending with(IntFunction<Pending> work) {
        long now = System.nanoTime();
        Copy copy = region.hit(KEY.value(), now);
        if (copy != null) {
            return work.apply(copy.value() instanceof Integer audience ? audience : Audience.NOBODY);
        }
        return now - trustedUntil < 0 ? work.apply(lastKnown) : fetch(now, work);
    }

    /** Only a hint. */
    int lastKnown() {
        return lastKnown;
    }

    int current() {
        int[] answer = new int[1];
        with(audience -> {
                    answer[0] = audience;
                    return Pending.DONE;
                })
                .await();
        return answer[0];
    }

    /** This manager has changed the key. */
    void written() {
        trustedUntil = System.nanoTime();
        near.written(key, null);
    }

    private Pending fetch(long now, IntFunction<Pending> work) {
        Fill fill = near.isUsable() ? near.beginFill(key) : null;
        Read read = store.read(key, false, fill, null);
        return store.readAll(List.of(read)).thenBegin(() -> work.apply(learn(read, fill, now)));
    }

    private int learn(Read read, @Nullable Fill fill, long askedAt) {
        try (fill) {
            int audience = parse(read.stored());
            lastKnown = audience;
            if (fill != null && fill.isValid()) {
                region.keep(fill, KEY, new Retained(audience, null, 0));
                return audience;
            }
        } catch (UnavailableException e) {
            // One primary's outage must not stop writes to the others, so the last wishes stand. Its roster
            // would leave out whoever has come since.
            lastKnown = Audience.withoutRoster(lastKnown);
        }
        trustedUntil = askedAt + near.maxStaleness().toNanos();
        return lastKnown;
    }

    private static int parse(byte @Nullable [] stored) {
        String text = stored == null ? "" : new String(stored, US_ASCII);
        return text.matches("\\d{1,10}") ? (int) (Long.parseLong(text) & Integer.MAX_VALUE) : Audience.NOBODY;
    }

    @Override
    public void close() {
        region.close();
    }
}
