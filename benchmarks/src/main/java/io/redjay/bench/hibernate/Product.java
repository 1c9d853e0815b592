package io.redjay.bench.hibernate;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

/** An ordinary row. */
@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
public class Product {
    @Id
    long id;

    @Version
    int version;

    int category;
    String name = "";
    String description = "";
    BigDecimal price = BigDecimal.ZERO;
    LocalDate listed = LocalDate.EPOCH;
    long stock;
}
