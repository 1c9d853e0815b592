package io.redjay.hibernate.internal.store;

/** Some entries or tables that a write concerns. */
public interface Scope {
    void addTo(Changes changes);
}
