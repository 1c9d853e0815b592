package io.redjay.tck.fleet;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A child JVM that runs a {@link Member}. */
final class Jvm implements AutoCloseable {
    private final String name;
    private final Process process;
    // A test's time-out cannot interrupt a read from a pipe, so the test's own thread never does one.
    private final ExecutorService conversation = Executors.newSingleThreadExecutor();

    Jvm(String name, URI redis) throws IOException {
        this.name = name;
        this.process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        // The standard output carries the replies.
                        "-XX:+DisplayVMOutputToStderr",
                        "-Xlog:disable",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Member.class.getName(),
                        name,
                        redis.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    <T> Future<T> start(Task<T> task) {
        return conversation.submit(() -> exchange(task));
    }

    <T> T ask(Task<T> task) throws InterruptedException, ExecutionException {
        return start(task).get();
    }

    void run(Task.Action action) throws InterruptedException, ExecutionException {
        ask(action);
    }

    /** Sends SIGKILL, and returns when the process is gone. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
        conversation.shutdownNow();
    }

    @SuppressWarnings("unchecked") // the result is this task's
    private <T> T exchange(Task<T> task) throws IOException, ClassNotFoundException {
        ObjectOutputStream out = new ObjectOutputStream(process.getOutputStream());
        out.writeObject(task);
        out.flush();
        Member.Reply reply = (Member.Reply) new ObjectInputStream(process.getInputStream()).readObject();
        if (reply.failure() != null) {
            throw new AssertionError("A task failed in JVM " + name, reply.failure());
        }
        return (T) reply.result();
    }
}
