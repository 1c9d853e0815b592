package io.redjay.examples.boot;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BookApi {
    private final Library library;

    BookApi(Library library) {
        this.library = library;
    }

    @GetMapping("/books/{id}")
    ResponseEntity<Listing> find(@PathVariable long id) {
        return ResponseEntity.of(library.find(id));
    }

    @PutMapping("/books/{id}")
    ResponseEntity<Listing> rename(@PathVariable long id, @RequestParam String title) {
        return ResponseEntity.of(library.rename(id, title));
    }
}
