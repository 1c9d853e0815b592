package io.redjay.examples.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.testkit.RedisServer;
import jakarta.persistence.EntityManagerFactory;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import redis.clients.jedis.Jedis;

class DemoTest {
    private final HttpClient client = HttpClient.newHttpClient();
    private String address;

    @Test
    void theApiIsCachedWatchedAndOutlivesRedis() throws Exception {
        try (RedisServer redis = RedisServer.start();
                ConfigurableApplicationContext application =
                        Demo.start(redis, "--server.port=0", "--spring.jpa.show-sql=false")) {
            address = Demo.addressOf(application);
            Statistics database = application
                    .getBean(EntityManagerFactory.class)
                    .unwrap(SessionFactory.class)
                    .getStatistics();
            database.setStatisticsEnabled(true);
            for (int round = 0; round < 2; round++) {
                assertThat(get("/books/1")).contains("Middlemarch");
                assertThat(send("GET", "/books/9").statusCode()).isEqualTo(404);
            }
            assertThat(database.getSessionOpenCount()).isEqualTo(2);

            assertThat(send("PUT", "/books/1?title=Romola").statusCode()).isEqualTo(200);
            assertThat(get("/books/1")).contains("Romola");
            assertThat(database.getSecondLevelCacheHitCount()).isPositive();
            try (Jedis jedis = redis.connect()) {
                assertThat(jedis.keys("library:*Book*")).isNotEmpty();
            }
            assertThat(get("/actuator/caches")).contains("titles");
            assertThat(get("/actuator/metrics/redjay.cache.gets?tag=cache:titles&tag=result:miss"))
                    .contains("\"value\":3.0");
            assertThat(get("/actuator/health/redjay")).contains("UP");

            redis.kill();
            assertThat(get("/books/2")).contains("Persuasion");
            await().untilAsserted(() -> assertThat(get("/actuator/health")).contains("DEGRADED"));
        }
    }

    private String get(String path) throws IOException, InterruptedException {
        HttpResponse<String> response = send("GET", path);
        assertThat(response.statusCode()).as(path).isEqualTo(200);
        return response.body();
    }

    private HttpResponse<String> send(String method, String path) throws IOException, InterruptedException {
        return client.send(
                HttpRequest.newBuilder(URI.create(address + path))
                        .method(method, BodyPublishers.noBody())
                        .build(),
                BodyHandlers.ofString());
    }
}
