package io.redjay.internal.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Commands whose outcome does not matter, and whose replies cannot be counted: a server that drops a shard channel says
 * so with the very push that answers {@code SUNSUBSCRIBE}. None may reply with a list, since that of a last
 * {@code HELLO} marks their end. Unlike {@code PING}, a server answers that whatever state it is in.
 */
public final class Asides extends Request {
    public Asides(Connection connection, List<Command> commands) {
        super(connection, Lane.EVENTS, commands.getFirst());
        carry(commands.subList(1, commands.size()).toArray(Command[]::new));
        carry(ServerInfo.HELLO);
    }

    @Override
    boolean isDecidedBy(int index) {
        return false;
    }

    @Override
    boolean take(int index, @Nullable Object reply, Connection connection) {
        return reply instanceof List;
    }
}
