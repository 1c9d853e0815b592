package io.redjay.examples.boot;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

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
