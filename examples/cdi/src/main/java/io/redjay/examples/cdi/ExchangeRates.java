package io.redjay.examples.cdi;

import jakarta.enterprise.context.ApplicationScoped;
import java.math.BigDecimal;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheResult;
import javax.cache.annotation.CacheValue;

/** The price of a euro, from a map that stands for a database. */
@ApplicationScoped
@CacheDefaults(cacheName = "rates")
public class ExchangeRates {
    private final Map<String, BigDecimal> database = new ConcurrentHashMap<>(Map.of("USD", new BigDecimal("1.08")));
    private final AtomicInteger queries = new AtomicInteger();

    @CacheResult(exceptionCacheName = "unknown-currencies", cachedExceptions = NoSuchElementException.class)
    public BigDecimal rateOf(String currency) {
        queries.incrementAndGet();
        BigDecimal rate = database.get(currency);
        if (rate == null) {
            throw new NoSuchElementException("no rate");
        }
        return rate;
    }

    @CachePut
    public void publish(String currency, @CacheValue BigDecimal rate) {
        database.put(currency, rate);
    }

    @CacheRemove
    public void withdraw(String currency) {
        database.remove(currency);
    }

    public int queries() {
        return queries.get();
    }
}
