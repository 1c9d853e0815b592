package io.redjay.internal.redis;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks a server what it is. One that has become a replica tells only those who ask, or write. */
final class RoleCheck extends Request {
    private final Consumer<Request> then;

    /** @param then gets the outcome, and must not block */
    RoleCheck(Node node, Consumer<Request> then) {
        super(node, Lane.PLAIN, ServerInfo.HELLO);
        this.then = then;
    }

    @Override
    protected void onReply(int index, @Nullable Object reply, Connection connection) {
        if (!(reply instanceof ErrorReply) && ServerInfo.parse(reply).isLoneReplica()) {
            connection.node().demoted(connection);
        }
    }

    @Override
    protected void onDone() {
        then.accept(this);
    }
}
