package io.redjay.examples.boot;

import io.redjay.testkit.RedisServer;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The command behind {@code scripts/example spring-boot}. */
@SpringBootApplication
public class Demo {
    Demo() {}

    /** The server ends with this JVM. */
    public static void main(String[] arguments) {
        System.out.printf("""
                The library is running. It prints each SQL statement; Ctrl-C ends it. Try, some of them twice:

                  curl %1$s/books/1
                  curl -X PUT '%1$s/books/1?title=Romola'
                  curl %1$s/actuator/health
                  curl %1$s/actuator/metrics/redjay.cache.gets
                %n""", addressOf(start(RedisServer.start(), arguments)));
    }

    static ConfigurableApplicationContext start(RedisServer redis, String... arguments) {
        // A real application has this, or spring.data.redis.host, in its application.yaml.
        Stream<String> address = Stream.of("--redjay.uri=" + redis.uri());
        return SpringApplication.run(
                Demo.class, Stream.concat(address, Stream.of(arguments)).toArray(String[]::new));
    }

    static String addressOf(ConfigurableApplicationContext application) {
        return "http://127.0.0.1:" + application.getEnvironment().getRequiredProperty("local.server.port");
    }
}
