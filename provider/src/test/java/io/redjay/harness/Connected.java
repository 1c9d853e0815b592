package io.redjay.harness;

import io.redjay.internal.redis.Router;
import io.redjay.internal.settings.Settings;
import io.redjay.internal.support.Threads;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;

/** A router without the layers above it. */
public record Connected(Router router) implements AutoCloseable {
    public static Connected to(URI uri) {
        ClassLoader loader = Connected.class.getClassLoader();
        Router router = new Router(
                Settings.load(uri, loader, new Properties()).connection(), Duration.ofSeconds(30), new Threads(loader));
        router.start();
        return new Connected(router);
    }

    @Override
    public void close() {
        router.close();
        router.threads().close();
    }
}
