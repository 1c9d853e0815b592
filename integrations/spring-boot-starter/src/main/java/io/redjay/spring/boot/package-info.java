/** Auto-configuration: settings from the environment, health, metrics and Hibernate. Uses {@code io.redjay.spring} and Redjay's public API. */
@NullMarked
package io.redjay.spring.boot;

import org.jspecify.annotations.NullMarked;
