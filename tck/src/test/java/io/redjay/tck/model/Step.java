package io.redjay.tck.model;

import java.util.List;
import java.util.Map;

/**
 * One call on a cache, as data. An operation uses the arguments that it needs.
 *
 * @param entries for bulk operations; the iterator removes these keys
 * @param script what an entry processor does
 */
record Step(
        Operation operation,
        int key,
        String value,
        String expected,
        Map<Integer, String> entries,
        List<Script.Move> script,
        Weather weather) {}
