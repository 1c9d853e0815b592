package shop;

import java.util.UUID;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;

/** Starts twice, and gets the first start's result in the second. */
@SpringBootApplication
public class Main {
    public static void main(String[] arguments) {
        UUID product = UUID.randomUUID();
        Catalog.Quote first;

        try (ConfigurableApplicationContext application = SpringApplication.run(Main.class, arguments)) {
            first = application.getBean(Catalog.class).quote(product);
        }
        try (ConfigurableApplicationContext application = SpringApplication.run(Main.class, arguments)) {
            Catalog catalog = application.getBean(Catalog.class);
            Assert.state(catalog.quote(product).equals(first), "The method ran again");
            catalog.withdraw(product);
            Assert.state(!catalog.quote(product).equals(first), "The quote outlived its removal");
            System.out.println("Found " + first);
        }
    }
}
