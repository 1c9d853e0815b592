package io.redjay.examples.boot;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

/** With redjay-hibernate on the class path, this annotation is all that the second-level cache needs. */
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
@Entity
class Book {
    @Id
    private long id;

    private String title = "";
    private String author = "";

    void rename(String newTitle) {
        title = newTitle;
    }

    Listing listing() {
        return new Listing(id, title, author);
    }
}
