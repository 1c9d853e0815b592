package io.redjay.examples.boot;

import org.springframework.data.repository.CrudRepository;

interface Books extends CrudRepository<Book, Long> {}
