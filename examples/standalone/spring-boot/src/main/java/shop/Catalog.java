package shop;

import java.util.UUID;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheResult;
import org.springframework.stereotype.Service;

@Service
@CacheDefaults(cacheName = "quotes")
public class Catalog {
    /** Each run of the method gives another reference. */
    public record Quote(UUID product, UUID reference) {}

    @CacheResult
    public Quote quote(UUID product) {
        return new Quote(product, UUID.randomUUID());
    }

    @CacheRemove
    public void withdraw(UUID product) {}
}
