package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Merged;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends plain commands as {@code MGET}, {@code MSET} and {@code UNLINK} where their keys are known to lie together. */
final class MultiKey {
    private static final byte[] MGET = Command.word("MGET");
    private static final byte[] MSET = Command.word("MSET");

    private enum Verb {
        GET,
        SET,
        UNLINK
    }

    private final Router router;
    private final boolean sharded;

    MultiKey(Router router, boolean sharded) {
        this.router = router;
        this.sharded = sharded;
    }

    Pending read(List<Read> reads) {
        return send(reads, read -> read.isPlainGet() ? Verb.GET : null);
    }

    Pending write(List<Write> writes) {
        return send(writes, MultiKey::verbOf);
    }

    private static @Nullable Verb verbOf(Write write) {
        WriteOrder order = write.order();
        if (!order.isBlind() || write.observation != null) {
            return null;
        }
        return order.value() == null ? Verb.UNLINK : order.createLife() == Life.FOREVER ? Verb.SET : null;
    }

    private <R extends Request> Pending send(List<R> requests, Function<R, @Nullable Verb> verbs) {
        boolean oneServer = router.isSingleServer();
        if (requests.size() == 1 || !(oneServer || sharded || comeSlotBySlot(requests))) {
            return router.begin(requests);
        }
        List<R> bySlot = requests;
        if (sharded && !oneServer) {
            bySlot = new ArrayList<>(requests);
            bySlot.sort(Comparator.comparingInt(Request::slot));
        }
        List<Request> step = new ArrayList<>(requests.size());
        List<Merged> merged = new ArrayList<>();
        for (int start = 0, end; start < bySlot.size(); start = end) {
            R first = bySlot.get(start);
            Verb verb = first.isDone() ? null : verbs.apply(first);
            for (end = start + 1; verb != null && end < bySlot.size(); end++) {
                R next = bySlot.get(end);
                if (!(oneServer || next.slot() == first.slot()) || next.isDone() || verbs.apply(next) != verb) {
                    break;
                }
            }
            if (verb == null || end == start + 1) {
                step.add(first);
            } else {
                Merged run = new Merged(word(verb), bySlot.subList(start, end));
                merged.add(run);
                step.add(run);
            }
        }
        return router.begin(step).thenBegin(() -> {
            List<Request> singly = new ArrayList<>();
            merged.forEach(request -> singly.addAll(request.settleParts()));
            return router.begin(singly);
        });
    }

    /** As keys do from {@code SCAN}, on servers that keep a table for each slot. */
    private static boolean comeSlotBySlot(List<? extends Request> requests) {
        int repeats = 0;
        for (int i = 1; i < requests.size(); i++) {
            repeats += requests.get(i).slot() == requests.get(i - 1).slot() ? 1 : 0;
        }
        return repeats > requests.size() / 8;
    }

    private static byte[] word(Verb verb) {
        return switch (verb) {
            case GET -> MGET;
            case SET -> MSET;
            case UNLINK -> Write.UNLINK;
        };
    }
}
