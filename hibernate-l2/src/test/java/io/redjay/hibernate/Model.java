package io.redjay.hibernate;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Temporal;
import jakarta.persistence.TemporalType;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;
import org.hibernate.annotations.TenantId;

/** The entities of the tests. */
@SuppressWarnings({"deprecation", "JavaUtilDate"}) // applications still map java.util.Date
final class Model {
    static final List<Class<?>> ENTITIES = List.of(
            Item.class,
            Maker.class,
            Basket.class,
            Customer.class,
            Account.class,
            Country.class,
            Banner.class,
            Seat.class,
            Rate.class,
            Animal.class,
            Dog.class,
            Note.class);

    private Model() {}

    @Entity(name = "Item")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = "items")
    public static class Item {
        @Id
        long id;

        String label;
        String name;

        @ManyToOne
        Maker maker;

        Date made;
        byte[] picture;

        Item() {}

        Item(long id, String name) {
            this.id = id;
            this.name = name;
        }
    }

    @Entity(name = "Maker")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Maker {
        @Id
        long id;
    }

    @Entity(name = "Basket")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Basket {
        @Id
        long id;

        @ManyToMany
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        Set<Item> items = new HashSet<>();

        @ElementCollection
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        Map<String, String> remarks = new HashMap<>();
    }

    @Entity(name = "Customer")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    @NaturalIdCache
    public static class Customer {
        @Id
        long id;

        @NaturalId(mutable = true)
        String email;
    }

    @Entity(name = "Account")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Account {
        @Id
        long id;

        @Version
        int version;

        int branch;
        long revision;

        @ElementCollection
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        Set<Long> marks = new HashSet<>();
    }

    @Entity(name = "Country")
    @Cache(usage = CacheConcurrencyStrategy.READ_ONLY)
    public static class Country {
        @Id
        long id;

        String name;
    }

    @Entity(name = "Banner")
    @Cache(usage = CacheConcurrencyStrategy.NONSTRICT_READ_WRITE)
    public static class Banner {
        @Id
        long id;

        String name;
    }

    public enum Section {
        STALLS,
        CIRCLE
    }

    @Embeddable
    public static class SeatId implements Serializable {
        @Enumerated(EnumType.STRING)
        Section section;

        @Temporal(TemporalType.DATE)
        Date evening;

        BigDecimal price;

        SeatId() {}

        SeatId(Section section, Date evening, BigDecimal price) {
            this.section = section;
            this.evening = evening;
            this.price = price;
        }

        @Override
        @SuppressWarnings({"UndefinedEquals", "BigDecimalEquals"}) // as applications write it
        public boolean equals(Object object) {
            return object instanceof SeatId other
                    && section == other.section
                    && evening.equals(other.evening)
                    && price.equals(other.price);
        }

        @Override
        public int hashCode() {
            return Objects.hash(section, evening, price);
        }
    }

    @Entity(name = "Seat")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Seat {
        @EmbeddedId
        SeatId id;

        String name;
    }

    @Entity(name = "Rate")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Rate {
        @Id
        BigDecimal id;

        String name;
    }

    @Entity(name = "Animal")
    @Inheritance(strategy = InheritanceType.JOINED)
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Animal {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        String name;
    }

    @Entity(name = "Dog")
    public static class Dog extends Animal {
        String trick;
    }

    /** Not cached, though queries for it are. */
    @Entity(name = "Note")
    public static class Note {
        @Id
        long id;

        String name;
    }

    @Entity(name = "Letter")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    public static class Letter {
        @Id
        long id;

        @TenantId
        String tenant;

        String name;
    }

    @Entity(name = "Ledger")
    @Cache(usage = CacheConcurrencyStrategy.TRANSACTIONAL)
    public static class Ledger {
        @Id
        long id;
    }

    /** The item of an earlier release, for the mapping file that gives it the same entity name. */
    static final String ITEM_WITHOUT_LABEL = """
            <entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.0">
              <entity class="io.redjay.hibernate.Model$Item" name="Item" access="FIELD">
                <attributes><transient name="label"/></attributes>
              </entity>
            </entity-mappings>
            """;
}
