package io.redjay.hibernate.internal.store;

import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Node;
import io.redjay.internal.redis.Router;
import io.redjay.internal.settings.OnFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The buckets in which Redis may have missed a change. This JVM does not use one until Redis has voided its data. */
final class Arrears {
    private static final String NO_TOKEN = "arrears";

    private final Router router;
    private final NearCache near;
    private final Scripts scripts;
    private final Clocks clocks;
    private final Set<Bucket> open = ConcurrentHashMap.newKeySet();
    private final Set<Bucket> degradable = ConcurrentHashMap.newKeySet();

    Arrears(Router router, NearCache near, Scripts scripts, Clocks clocks) {
        this.router = router;
        this.near = near;
        this.scripts = scripts;
        this.clocks = clocks;
    }

    void watch(Bucket bucket) {
        if (bucket.policy.onFailure() == OnFailure.DEGRADE) {
            degradable.add(bucket);
        }
    }

    void add(Bucket bucket) {
        bucket.missed.incrementAndGet();
        open.add(bucket);
    }

    /** Under {@code degrade} other JVMs may be committing without this primary, and may not live to say so. */
    void unreachable(@Nullable Node primary) {
        for (Bucket bucket : degradable) {
            if (clocks.primaryOf(bucket.slot) == primary) {
                add(bucket);
            }
        }
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    /** The requests that make good what can be reached now. */
    List<BucketRequest> due() {
        List<BucketRequest> requests = new ArrayList<>();
        for (Bucket bucket : open) {
            if (router.hasTopology() && router.isUp(bucket.slot) && bucket.isBeingMadeGood.compareAndSet(false, true)) {
                long missed = bucket.missed.get();
                requests.add(scripts.change(bucket, NO_TOKEN, Duration.ZERO, List.of(), done -> settle(done, missed)));
            }
        }
        return requests;
    }

    private void settle(BucketRequest request, long missed) {
        Bucket bucket = request.bucket;
        if (request.succeeded()) {
            near.written(bucket.key, null);
            bucket.madeGood.set(missed);
            // In this order, a change that is missed meanwhile stays on record.
            open.remove(bucket);
            if (bucket.isInArrears()) {
                open.add(bucket);
            }
        }
        bucket.isBeingMadeGood.set(false);
    }
}
