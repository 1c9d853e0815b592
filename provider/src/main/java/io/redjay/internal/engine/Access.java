package io.redjay.internal.engine;

import io.redjay.internal.events.CacheEvents;
import io.redjay.internal.near.Copy;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.Life;
import io.redjay.internal.store.Observation;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.Touch;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Applies access expiry to entries that were read, going to Redis only for those whose life is not close enough. */
final class Access {
    private final Expiry expiry;
    private final Tiers tiers;
    private final CacheEvents<?, ?> events;
    private final boolean matters;

    Access(Expiry expiry, Tiers tiers, CacheEvents<?, ?> events) {
        this.expiry = expiry;
        this.tiers = tiers;
        this.events = events;
        this.matters = expiry.mayChangeOnAccess();
    }

    /** Whether a hit on this copy needs no {@link #record}. */
    boolean ignores(Copy copy, long now) {
        return !matters || copy.expiryIsFinal() || expiry.ignoresAccess(copy.expiresAt() - now);
    }

    /** Entries that are absent are passed over. */
    Pending record(List<Seen> read) {
        if (!matters) {
            return Pending.DONE;
        }

        long now = System.nanoTime();
        IdentityHashMap<Seen, Long> granted = new IdentityHashMap<>();
        for (Seen seen : read) {
            long life = seen.isPresent() ? expiry.forAccess() : Life.KEEP;
            if (life != Life.KEEP && !hasEnough(seen, life, now)) {
                granted.put(seen, life);
            }
        }
        return granted.isEmpty() ? Pending.DONE : events.withAudience(audience -> refresh(granted, audience));
    }

    private static boolean hasEnough(Seen seen, long life, long now) {
        Copy copy = seen.copy();
        if (copy != null) {
            return copy.expiryIsFinal() || Expiry.suffices(life, copy.expiresAt() - now);
        }
        Observation observation = seen.observation();
        return observation != null && observation.isComplete() && Expiry.suffices(life, observation.expiresAt() - now);
    }

    private Pending refresh(IdentityHashMap<Seen, Long> granted, int audience) {
        List<Tiers.Refresh> refreshes = new ArrayList<>();
        Map<RedisKey, Long> expiring = new HashMap<>();
        granted.forEach((seen, life) -> {
            long slack = Expiry.withSlack(life);
            Touch.Order order = new Touch.Order(seen.id(), slack, (life + slack) / 2, expiry.hasCeiling(), audience);
            refreshes.add(new Tiers.Refresh(seen, order));
            if (life > 0 && (audience & Audience.EXPIRY) != 0) {
                expiring.put(seen.id(), slack);
            }
        });
        return tiers.touch(refreshes)
                .thenBegin(() -> events.expectExpiry(expiring))
                .excusing(tiers::countsAsMiss);
    }
}
