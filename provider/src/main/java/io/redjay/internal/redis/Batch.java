package io.redjay.internal.redis;

import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One plain command for each of many keys, and then their outcomes, by position. The words are read from where the
 * subclass has them, on any thread. A key gets a {@link Request} of its own only if Redis answers it with an error.
 */
public abstract class Batch {
    /** A kind of command. */
    public static final class Verb {
        final byte[] forOne;
        final byte @Nullable [] forMany;
        final int arguments;
        final Request.Retry retry;
        final byte[] opening;

        /**
         * Names its commands.
         *
         * @param forMany takes the arguments of several keys of one slot, if Redis has such a command
         * @param arguments how many each key has, itself included
         */
        public Verb(String forOne, @Nullable String forMany, int arguments, Request.Retry retry) {
            this.forOne = Command.word(forOne);
            this.forMany = forMany == null ? null : Command.word(forMany);
            this.arguments = arguments;
            this.retry = retry;
            this.opening = CommandOutput.opening(forOne, arguments);
        }
    }

    /** Takes the words of a command. */
    public interface Words<E extends Exception> {
        void write(byte[] word) throws E;
    }

    final Router router;
    final Verb verb;

    /** For each key its reply, or its own request. Only a bundle that has succeeded is done writing here. */
    final @Nullable Object[] replies;

    private final boolean sharded;
    private final List<Bundle> bundles = new ArrayList<>(1);

    /** For each key its bundle, if that has failed. Null while none has. */
    private @Nullable Request @Nullable [] failures;

    /** It is {@code sharded} if many keys may share a slot without being neighbours. */
    protected Batch(Router router, Verb verb, int size, boolean sharded) {
        this.router = router;
        this.verb = verb;
        this.sharded = sharded;
        this.replies = new Object[size];
    }

    protected abstract int slot(int position);

    /** Called once for each key, before it is sent. Returns the length of its arguments, give or take a few bytes. */
    protected abstract int weigh(int position);

    /** Gives {@code out} the key, and then its other arguments. */
    protected abstract <E extends Exception> void write(int position, Words<E> out) throws E;

    /** After the wait each key has its reply or failure. A time-out or a lost connection fails all of a primary's keys. */
    public final Pending send() {
        boolean oneServer = router.isSingleServer();
        Topology topology = router.hasTopology() ? router.topology() : null;
        int[] order = sharded && !oneServer ? orderBySlot() : null;
        Bundle bundle = null;
        for (int i = 0; i < replies.length; i++) {
            int position = order == null ? i : order[i];
            int slot = slot(position);
            Node owner = topology == null ? null : topology.owner(slot);
            if (bundle == null || bundle.owner != owner) {
                bundle = bundleFor(owner, slot);
            }
            bundle.add(position, oneServer ? 0 : slot);
        }
        return router.begin(bundles).thenBegin(() -> Pending.each(bundles, this::finish));
    }

    /** As {@link Request#reply}. The keys of a command with one reply share it. */
    public final @Nullable Object reply(int position) {
        Object outcome = outcome(position);
        return outcome instanceof Request request ? request.reply() : outcome;
    }

    public final boolean wasUnanswered(int position) {
        return outcome(position) instanceof Request request && request.wasUnanswered();
    }

    public final boolean failedWith(int position, String code) {
        return outcome(position) instanceof Request request && request.failedWith(code);
    }

    /** The requests that have failed, each for one key or for many. */
    public final List<Request> failedRequests() {
        List<Request> failed = new ArrayList<>(0);
        for (Bundle bundle : bundles) {
            failed.addAll(bundle.failedRequests());
        }
        return failed;
    }

    Command commandFor(int position) {
        List<byte[]> words = new ArrayList<>(List.of(verb.forOne));
        write(position, (Words<RuntimeException>) words::add);
        return Command.of(words.toArray(byte[][]::new));
    }

    private @Nullable Object outcome(int position) {
        return failures != null && failures[position] != null ? failures[position] : replies[position];
    }

    private Pending finish(Bundle bundle) {
        if (bundle.succeeded()) {
            return bundle.aftermath();
        }
        @Nullable Request[] byPosition = failures != null ? failures : new Request[replies.length];
        bundle.positions().forEach(position -> byPosition[position] = bundle);
        failures = byPosition;
        return Pending.DONE;
    }

    private int[] orderBySlot() {
        long[] pairs = new long[replies.length];
        Arrays.setAll(pairs, position -> (long) slot(position) << Integer.SIZE | position);
        Arrays.sort(pairs);
        return Arrays.stream(pairs).mapToInt(pair -> (int) pair).toArray();
    }

    // A search beats a hash map for the handful of servers that most batches touch.
    private Bundle bundleFor(@Nullable Node owner, int slot) {
        for (Bundle bundle : bundles) {
            if (bundle.owner == owner) {
                return bundle;
            }
        }
        bundles.add(new Bundle(this, owner, slot, bundles.isEmpty() ? replies.length : 1));
        return bundles.getLast();
    }
}
