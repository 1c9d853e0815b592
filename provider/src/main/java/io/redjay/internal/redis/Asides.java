package io.redjay.internal.redis;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Commands whose outcome does not matter, and whose replies cannot be counted: a server that drops a shard channel says
 * so with the very push that answers {@code SUNSUBSCRIBE}. The echo of a last {@code PING} marks their end.
 */
public final class Asides extends Request {
    private static final byte[] PING = Command.word("PING");
    private static final AtomicLong LAST_MARK = new AtomicLong();

    private final byte[] mark = Command.word("end of asides " + LAST_MARK.incrementAndGet());

    public Asides(Connection connection, List<Command> commands) {
        super(connection, Lane.EVENTS, commands.getFirst());
        carry(commands.subList(1, commands.size()).toArray(Command[]::new));
        carry(Command.of(PING, mark));
    }

    @Override
    boolean isDecidedBy(int index) {
        return false;
    }

    @Override
    boolean take(int index, @Nullable Object reply, Connection connection) {
        return reply instanceof byte[] echo && Arrays.equals(echo, mark);
    }
}
