package io.redjay.hibernate.internal.access;

/**
 * What the boot model says of some cached data.
 *
 * @param fingerprint differs between mappings whose cached values differ
 * @param tenancy whom a row belongs to
 */
public record Mapping(long fingerprint, Tenancy tenancy) {
    /** Hibernate keeps an entry for each tenant, also of a row that they all see. */
    public enum Tenancy {
        /** The application is not known to have tenants. */
        NONE,
        OWN_ROWS,
        SHARED_ROWS
    }
}
