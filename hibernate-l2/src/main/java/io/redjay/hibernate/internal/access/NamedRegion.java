package io.redjay.hibernate.internal.access;

import org.hibernate.cache.spi.RegionFactory;

/** What every region has. */
abstract class NamedRegion implements org.hibernate.cache.spi.Region {
    private final String name;
    private final RegionFactory regionFactory;

    NamedRegion(String name, RegionFactory regionFactory) {
        this.name = name;
        this.regionFactory = regionFactory;
    }

    @Override
    public final String getName() {
        return name;
    }

    @Override
    public final RegionFactory getRegionFactory() {
        return regionFactory;
    }
}
