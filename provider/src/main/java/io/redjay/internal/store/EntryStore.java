package io.redjay.internal.store;

import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.support.Pending;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes one cache's entries: picks each request's lane and command, and sends a list of them as one step. */
public final class EntryStore {
    private record Removal(RedisKey id) implements BlindWrites.Item {
        @Override
        public byte @Nullable [] encoded() {
            return null;
        }
    }

    private final Router router;
    private final Keyspace keyspace;
    private final Grace grace;
    private final boolean sharded;
    private final ValueSizes sizes = new ValueSizes();

    /** A cache is {@code sharded} if the user puts related entries in one slot. */
    public EntryStore(Router router, Keyspace keyspace, boolean sharded) {
        this(router, keyspace, sharded, Grace.NONE);
    }

    public EntryStore(Router router, Keyspace keyspace, boolean sharded, Grace grace) {
        this.grace = grace;
        this.router = router;
        this.keyspace = keyspace;
        this.sharded = sharded;
    }

    /** Prepares a read; {@code bulk} says that it is one of many. */
    public Read read(RedisKey key, boolean bulk, @Nullable Observation observation, @Nullable Bid bid) {
        Lane lane = lane(bulk, observation);
        if (lane == Lane.PLAIN && sizes.wasLarge(key)) {
            return large(new Read(key, Lane.BULK, false, observation, bid));
        }
        return new Read(key, lane, sizes.mayBeLarge(), observation, bid);
    }

    /** Null while values may be large, since each read must then be a probe. */
    public @Nullable PlainReads plainReads(List<? extends Keyed> entries) {
        return sizes.mayBeLarge() ? null : new PlainReads(router, entries, sizes, sharded);
    }

    /** Each put takes its {@link Life} from {@code lives}, which gives {@link Life#FOREVER} always, or never. */
    public BlindWrites blindWrites(List<? extends BlindWrites.Item> items, LongSupplier lives) {
        return new BlindWrites(router, items, lives.getAsLong() == Life.FOREVER ? null : lives, sizes, sharded);
    }

    public Write write(WriteOrder order, boolean bulk, @Nullable Observation observation) {
        return write(order, lane(bulk, observation), observation);
    }

    /** For a cache whose reads are tracked. A plain command starts no tracking, so it can share their bursts. */
    public Write writeAmongTrackedReads(WriteOrder order) {
        return write(order, order.isBlind() ? Lane.TRACKED : Lane.PLAIN, null);
    }

    private Write write(WriteOrder order, Lane ifSmall, @Nullable Observation observation) {
        byte[] value = order.value();
        int length = value == null ? 0 : value.length;
        boolean large = length >= ValueSizes.LARGE || sizes.wasLarge(order.key());
        sizes.note(order.key(), length);
        return large
                ? new Write(order, keyspace, grace, Lane.BULK, null, router.abilities())
                : new Write(order, keyspace, grace, ifSmall, observation, router.abilities());
    }

    public Touch touch(Touch.Order order, @Nullable Observation observation) {
        Observation small = sizes.wasLarge(order.key()) ? null : observation;
        return new Touch(order, keyspace, lane(false, small), small);
    }

    /** After the wait, each read has its whole value or its failure. */
    public Pending readAll(List<Read> reads) {
        return router.begin(reads).thenBegin(() -> readLargeValues(reads));
    }

    /** The same, with {@code others} following the reads in their round trip. */
    public Pending readAll(List<Read> reads, List<? extends Request> others) {
        List<Request> step = new ArrayList<>(reads);
        step.addAll(others);
        return router.begin(step).thenBegin(() -> readLargeValues(reads));
    }

    private Pending readLargeValues(List<Read> reads) {
        Queue<Read> cutShort = new ArrayDeque<>(0);
        for (Read read : reads) {
            if (read.isCutShort()) {
                cutShort.add(read);
            } else {
                sizes.note(read.key, read.length());
            }
        }
        return cutShort.isEmpty() ? Pending.DONE : Pending.repeat(() -> !cutShort.isEmpty(), () -> readRests(cutShort));
    }

    private Pending readRests(Queue<Read> cutShort) {
        List<Read> step = Stream.generate(cutShort::remove)
                .limit(Math.min(cutShort.size(), sizes.largePerStep()))
                .toList();
        List<Read> rests = step.stream().map(read -> large(read.readRest())).toList();
        return router.begin(rests).then(() -> {
            rests.forEach(rest -> sizes.note(rest.key, rest.length()));
            step.forEach(Read::restArrived);
        });
    }

    /** For reads that have ended, and whose caller cannot do without each value's {@link Read#life}. */
    public Pending completeLives(List<Read> reads) {
        Map<Read, Request> questions = new HashMap<>();
        for (Read read : reads) {
            Request question = read.askForLife(grace);
            if (question != null) {
                questions.put(read, question);
            }
        }
        return router.begin(List.copyOf(questions.values())).then(() -> questions.forEach(Read::lifeArrived));
    }

    public Grace grace() {
        return grace;
    }

    /** How many entries can be read ahead in little memory. */
    public int readAhead() {
        return sizes.readAhead();
    }

    public Pending writeAll(List<Write> writes) {
        return router.begin(writes);
    }

    /** Deletes keys, whatever they hold, and tells no listener. The wait throws if any may be left. */
    public Pending drop(List<RedisKey> ids) {
        List<Removal> items = new ArrayList<>(ids.size());
        for (RedisKey id : ids) {
            items.add(new Removal(id));
        }
        BlindWrites removals = new BlindWrites(router, items, null, sizes, sharded);
        return removals.send().then(() -> removals.failedRequests().forEach(Request::reply));
    }

    public Pending touchAll(List<Touch> touches) {
        return router.begin(touches);
    }

    private Read large(Read read) {
        read.expectReplyOf(sizes.largest());
        return read;
    }

    private static Lane lane(boolean bulk, @Nullable Observation observation) {
        if (observation != null && observation.tracks()) {
            return Lane.TRACKED;
        }
        return bulk ? Lane.BULK : Lane.PLAIN;
    }
}
