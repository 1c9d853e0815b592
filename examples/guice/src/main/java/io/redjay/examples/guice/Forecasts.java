package io.redjay.examples.guice;

import jakarta.inject.Inject;
import java.time.LocalDate;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResult;

/** A method that is too costly for every caller, or even every application, to run. */
@CacheDefaults(cacheName = "forecasts")
public class Forecasts {
    /** A cached value needs no marker interface. */
    public record Forecast(String city, LocalDate day, int modelRun) {}

    private final AtomicInteger modelRuns;

    @Inject
    Forecasts(AtomicInteger modelRuns) {
        this.modelRuns = modelRuns;
    }

    @CacheResult
    public Forecast forecast(String city, LocalDate day) {
        return new Forecast(city, day, modelRuns.incrementAndGet());
    }

    @CacheRemoveAll
    public void newObservationsArrived() {}
}
