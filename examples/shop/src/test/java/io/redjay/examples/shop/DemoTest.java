package io.redjay.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void theStorefrontRunsFewStatementsAndSeesEachChangeAtOnce() throws Exception {
        List<String> lines = new ArrayList<>();

        Demo.run(lines::add);

        assertThat(lines.get(0))
                .matches(
                        "Storefront: 1000 pages took \\d{4} SQL statements without the cache, and \\d{1,2} with it: \\d{4} saved");
        assertThat(lines.subList(1, lines.size()))
                .filteredOn(line -> line.startsWith("Storefront"))
                .containsExactly(
                        "Storefront: product 7 costs 1000; 19 similar; prices from 1000",
                        "Storefront: product 7 costs 800; 19 similar; prices from 800",
                        "Storefront: product 7 costs 400; 19 similar; prices from 400");
    }
}
