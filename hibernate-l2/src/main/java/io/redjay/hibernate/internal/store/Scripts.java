package io.redjay.hibernate.internal.store;

import io.redjay.internal.near.Fill;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the requests on buckets, and sends many of them in steps that end well within the time-out. */
final class Scripts {
    private static final Script OPEN = load("always.lua", "open.lua");
    private static final Script FILL = load("with-room.lua", "fill.lua");
    private static final Script CHANGE = load("always.lua", "change.lua");
    private static final byte[] NOTHING = {};
    private static final int LARGE_BYTES = 16 << 10;
    static final Runs STEPS = new Runs(500, 4 << 20);

    private final Router router;
    private final NearCache near;
    private final Clocks clocks;

    Scripts(Router router, NearCache near, Clocks clocks) {
        this.router = router;
        this.near = near;
        this.clocks = clocks;
    }

    private static Script load(String head, String body) {
        return Script.load(Scripts.class, head, "term.lua", "bucket.lua", body);
    }

    boolean keepsNearby(Policy policy) {
        return policy.settings().cache().nearCacheEnabled() && near.isUsable();
    }

    /** Makes the bucket and its ledger. The server also learns the script, so that no read overtakes the first fill. */
    BucketRequest create(Bucket bucket) {
        return fill(bucket, List.of(), false, done -> {});
    }

    BucketRequest read(Bucket bucket, @Nullable Fill fill) {
        return new BucketRequest(bucket, lane(bucket, 0), OPEN.call(1, bucket.key.bytes(), NOTHING), 0, clocks, fill);
    }

    /** @param whenDone must not block */
    BucketRequest fill(Bucket bucket, List<Item> items, boolean replace, Consumer<BucketRequest> whenDone) {
        return call(FILL, bucket, List.of(replace ? Command.word("1") : NOTHING), items, whenDone);
    }

    /**
     * @param lock how long to lock for, or zero to record the change and unlock
     * @param items none for the whole bucket
     */
    BucketRequest change(
            Bucket bucket, String token, Duration lock, Collection<Item> items, Consumer<BucketRequest> whenDone) {
        return call(CHANGE, bucket, List.of(Command.word(token), Command.word(lock.toMillis())), items, whenDone);
    }

    private BucketRequest call(
            Script script,
            Bucket bucket,
            List<byte[]> arguments,
            Collection<Item> items,
            Consumer<BucketRequest> whenDone) {
        List<byte[]> words = new ArrayList<>(List.of(bucket.key.bytes(), bucket.ledger));
        words.addAll(arguments);
        long bytes = 0;
        for (Item item : items) {
            words.add(item.address().key().bytes());
            words.add(Command.word(item.address().cell()));
            words.add(Objects.requireNonNullElse(item.bytes(), NOTHING));
            words.add(item.bytes() == null ? NOTHING : bucket.policy.life());
            bytes += item.size();
        }
        Command command = script.call(1, words.toArray(byte[][]::new));
        return new BucketRequest(bucket, lane(bucket, bytes), command, bytes, clocks, null) {
            @Override
            protected void onDone() {
                whenDone.accept(this);
            }
        };
    }

    /** That of the reads, so that a fill which nobody waits for still comes before this JVM's next read. */
    private Lane lane(Bucket bucket, long bytes) {
        return bytes >= LARGE_BYTES ? Lane.BULK : keepsNearby(bucket.policy) ? Lane.TRACKED : Lane.PLAIN;
    }

    void execute(List<BucketRequest> requests) {
        STEPS.forEach(requests, request -> request.bytes, router::execute);
    }
}
