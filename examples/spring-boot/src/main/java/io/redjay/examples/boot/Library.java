package io.redjay.examples.boot;

import java.util.Optional;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Caches whole answers, so that a hit does not even open a session. */
@Service
class Library {
    private final Books books;

    Library(Books books) {
        this.books = books;
    }

    /** With {@code sync}, one query serves every instance of the application. That a book is missing is cached too. */
    @Cacheable(cacheNames = "titles", sync = true)
    public Optional<Listing> find(long id) {
        return books.findById(id).map(Book::listing);
    }

    @Transactional
    @CacheEvict(cacheNames = "titles", key = "#id")
    public Optional<Listing> rename(long id, String title) {
        Optional<Book> book = books.findById(id);
        book.ifPresent(found -> found.rename(title));
        return book.map(Book::listing);
    }
}
