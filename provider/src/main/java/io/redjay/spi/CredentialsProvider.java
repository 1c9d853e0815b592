package io.redjay.spi;

/**
 * Supplies a password or token that changes while the application runs. Give an instance, or the name of a class, as
 * {@code redjay.credentials-provider}.
 *
 * <p>Redjay asks at start, when two thirds of the credentials' life have passed, every minute if they have no expiry,
 * and when Redis rejects them. Open connections then sign in again without being closed. A manager makes one call at a
 * time, on a thread of its own, and interrupts a call that lasts ten times {@code redjay.timeout}.
 */
@FunctionalInterface
public interface CredentialsProvider {
    /**
     * Returns the credentials to use from now on. May block.
     *
     * @throws Exception if there are none. Redjay keeps the last ones and asks again in a second. The exception is
     *     logged, so it should hold no secret.
     */
    Credentials get() throws Exception;
}
