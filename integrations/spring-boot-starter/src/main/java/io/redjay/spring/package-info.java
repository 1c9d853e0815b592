/** Spring's cache abstraction on Redjay's public API, and the fills of annotated methods. Knows nothing of Spring Boot. */
@NullMarked
package io.redjay.spring;

import org.jspecify.annotations.NullMarked;
