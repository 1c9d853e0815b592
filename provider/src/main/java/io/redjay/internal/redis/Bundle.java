package io.redjay.internal.redis;

import io.redjay.internal.support.Pending;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One primary's share of a {@link Batch}, as a single request. It is routed as its first key is, and succeeds when every
 * command has a reply. A key whose reply is an error goes on as a <i>loner</i>, under the same deadline, so that
 * {@link Retries} treats it as any other request.
 */
final class Bundle extends Request {
    /** What a key weighs beyond its words, so that a bundle fills a burst with as many keys as requests would. */
    private static final int BYTES_PER_KEY = 128;

    private static final Set<String> IN_MIGRATION = Set.of("ASK", "TRYAGAIN");

    final @Nullable Node owner;
    private final Batch batch;

    /** Its keys' positions in the batch. */
    private int[] members;

    /** For each command, where its members end. */
    private int[] ends;

    private int memberCount;
    private int commandCount;
    private int lastGroup = -1;
    private long bytes;

    // Only the reader touches these, until the request has succeeded.
    private @Nullable Connection errorsFrom;
    private List<Loner> loners = List.of();
    private Pending aftermath = Pending.DONE;

    Bundle(Batch batch, @Nullable Node owner, int firstSlot, int capacity) {
        super(firstSlot, Lane.BULK, batch.verb.retry, Command.of(batch.verb.forOne));
        this.batch = batch;
        this.owner = owner;
        this.members = new int[capacity];
        this.ends = new int[capacity];
    }

    /** Neighbours in one {@code group} share a command, if there is one for many keys. */
    void add(int position, int group) {
        if (memberCount == members.length) {
            members = Arrays.copyOf(members, 4 * memberCount);
            ends = Arrays.copyOf(ends, 4 * memberCount);
        }
        commandCount += group == lastGroup && batch.verb.forMany != null ? 0 : 1;
        lastGroup = group;
        members[memberCount++] = position;
        ends[commandCount - 1] = memberCount;
        bytes += batch.weigh(position);
    }

    IntStream positions() {
        return Arrays.stream(members, 0, memberCount);
    }

    /** For a bundle that has succeeded: the wait for its loners. */
    Pending aftermath() {
        return aftermath;
    }

    List<? extends Request> failedRequests() {
        if (!succeeded()) {
            return List.of(this);
        }
        return loners.stream().filter(loner -> !loner.succeeded()).toList();
    }

    @Override
    long size() {
        return bytes + (long) BYTES_PER_KEY * memberCount;
    }

    @Override
    public void markSlots(BitSet slots) {
        positions().forEach(position -> slots.set(batch.slot(position)));
    }

    @Override
    void writeTo(CommandOutput out) throws IOException {
        Batch.Verb verb = batch.verb;
        for (int index = 0, member = 0; index < commandCount; index++) {
            int keys = ends[index] - member;
            if (keys == 1) {
                out.begin(verb.opening);
            } else {
                out.begin(1 + keys * verb.arguments);
                out.write(Objects.requireNonNull(verb.forMany));
            }
            for (; member < ends[index]; member++) {
                batch.write(members[member], out);
            }
        }
    }

    @Override
    boolean isDecidedBy(int index) {
        return false;
    }

    @Override
    boolean take(int index, @Nullable Object reply, Connection connection) {
        if (reply instanceof List<?> each) {
            int first = firstMemberOf(index);
            for (int member = first; member < ends[index]; member++) {
                batch.replies[members[member]] = each.get(member - first);
            }
        } else {
            share(index, reply);
        }
        if (reply instanceof ErrorReply) {
            errorsFrom = connection;
        }
        boolean last = index == commandCount - 1;
        if (last && errorsFrom != null) {
            makeLoners();
        }
        return last;
    }

    @Override
    int skim(int from, Wire wire) {
        int index = from;
        for (; index < commandCount - 1; index++) {
            Object reply = wire.takeBuffered();
            if (reply == null) {
                break;
            }
            share(index, reply);
        }
        return index;
    }

    @Override
    protected void onResend() {
        errorsFrom = null;
    }

    /** Only now is it certain that the caller will wait for the loners. */
    @Override
    protected void onDone() {
        Connection over = succeeded() ? errorsFrom : null;
        if (over == null) {
            return;
        }
        for (Loner loner : loners) {
            if (loner.error == null) {
                batch.router.dispatch(loner, null);
            } else {
                batch.router.retries().answered(loner, loner.error, over);
            }
        }
    }

    private int firstMemberOf(int command) {
        return command == 0 ? 0 : ends[command - 1];
    }

    private void share(int command, @Nullable Object reply) {
        for (int member = firstMemberOf(command); member < ends[command]; member++) {
            batch.replies[members[member]] = reply;
        }
    }

    private void makeLoners() {
        loners = new ArrayList<>();
        for (int index = 0; index < commandCount; index++) {
            int first = firstMemberOf(index);
            if (batch.replies[members[first]] instanceof ErrorReply error) {
                // In a migrating slot, an answer about several keys need not hold for each.
                boolean holdsForEach = ends[index] - first == 1 || !IN_MIGRATION.contains(error.code());
                for (int member = first; member < ends[index]; member++) {
                    loners.add(new Loner(batch, members[member], holdsForEach ? error : null));
                    batch.replies[members[member]] = loners.getLast();
                }
            }
        }
        Waiter shared = new Waiter(batch.router, loners, deadline);
        loners.forEach(shared::enlist);
        aftermath = shared;
    }

    private static final class Loner extends Request {
        /** What Redis has said of this key, or null if it must be asked anew. */
        final @Nullable ErrorReply error;

        Loner(Batch batch, int position, @Nullable ErrorReply error) {
            super(batch.slot(position), Lane.BULK, batch.verb.retry, batch.commandFor(position));
            this.error = error;
        }
    }
}
