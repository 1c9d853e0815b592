package io.redjay.examples.boot;

/** What the API returns and the cache holds. It cannot change, so a hit copies nothing. */
record Listing(long id, String title, String author) {}
