package io.redjay.examples.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.testkit.PostgresServer;
import io.redjay.testkit.RedisCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** The back office. It starts Redis, PostgreSQL and the storefront's JVM, and changes prices under the storefront. */
public final class Demo {
    private Demo() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        run(System.out::println);
    }

    static void run(Consumer<String> say) throws IOException, InterruptedException {
        try (RedisCluster redis = RedisCluster.start(3);
                PostgresServer postgres = PostgresServer.start();
                Shop backOffice = new Shop(
                        postgres.jdbcUrl(),
                        Map.of("redjay.uri", redis.uri().toString(), "hibernate.hbm2ddl.auto", "create-only"))) {
            backOffice.stock();
            Process storefront = startStorefront(postgres.jdbcUrl(), redis.uri());
            try (PrintWriter requests = new PrintWriter(storefront.outputWriter(UTF_8), true)) {
                BufferedReader answers = storefront.inputReader(UTF_8);
                requests.println(Storefront.BROWSE);
                say.accept("Storefront: " + answers.readLine());
                requests.println(7);
                say.accept("Storefront: " + answers.readLine());

                backOffice.setPrice(7, 800);
                say.accept("Back office: product 7 now costs 800");
                requests.println(7);
                say.accept("Storefront: " + answers.readLine());

                backOffice.halveAllPrices();
                say.accept("Back office: all prices halved, with one bulk update");
                requests.println(7);
                say.accept("Storefront: " + answers.readLine());
            }
            storefront.waitFor();
        }
    }

    private static Process startStorefront(String jdbcUrl, URI redis) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Storefront.class.getName(),
                        jdbcUrl,
                        redis.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
