package io.redjay.internal.codec;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Key classes, each with its own idea of equality. */
final class KeyModel {
    /** Equal when the {@link #identity} is: each subclass picks the fields for it. */
    abstract static class Identified {
        abstract Object identity();

        @Override
        public final boolean equals(Object other) {
            return other instanceof Identified key && Objects.deepEquals(identity(), key.identity());
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(new Object[] {identity()});
        }
    }

    /** Like the TCK's: not Serializable, with a field that equals ignores. */
    static final class Stamped extends Identified {
        final String name;
        long stamp;

        Stamped(String name, long stamp) {
            this.name = name;
            this.stamp = stamp;
        }

        @Override
        Object identity() {
            return name.trim() + name.length();
        }
    }

    /** Like the TCK's too: its equals throws on null. */
    static final class Careless {
        final String name;

        Careless(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object other) {
            return other.toString().equals(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static final class TransientId extends Identified {
        transient long id;

        TransientId(long id) {
            this.id = id;
        }

        @Override
        Object identity() {
            return id;
        }
    }

    /** Identified by its id once it has one, and until then by its name. */
    static final class Entity extends Identified {
        final Long id;
        final String name;

        Entity(Long id, String name) {
            this.id = id;
            this.name = name;
        }

        @Override
        Object identity() {
            return id != null ? id : name;
        }
    }

    static final class LazyHash extends Identified {
        final Model.Status status;
        private int hash;

        LazyHash(Model.Status status) {
            this.status = status;
        }

        @Override
        Object identity() {
            return status;
        }

        @Override
        public int hashCode() {
            if (hash == 0) {
                hash = status.hashCode();
            }
            return hash;
        }
    }

    /** Like the reference implementation's generated key: its equals compares the hash first. */
    static class ComparedHash extends Identified {
        final Object[] parameters;
        final int hashCode;

        ComparedHash(Object... parameters) {
            this.parameters = parameters;
            this.hashCode = Arrays.deepHashCode(parameters);
        }

        @Override
        Object identity() {
            return new Object[] {hashCode, parameters};
        }

        @Override
        public int hashCode() {
            return hashCode;
        }
    }

    static final class ComparedHashWithoutConstructor extends ComparedHash {
        ComparedHashWithoutConstructor(String only) {
            super(only);
        }
    }

    /** Its hash is a real part of it. */
    static final class HashedById extends Identified {
        final int id;
        final String region;

        HashedById(int id, String region) {
            this.id = id;
            this.region = region;
        }

        HashedById(String region) {
            this(5, region);
        }

        @Override
        Object identity() {
            return new Object[] {id, region};
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    static final class IgnoringCase extends Identified {
        final String name;

        IgnoringCase(String name) {
            this.name = name;
        }

        @Override
        Object identity() {
            return name.toLowerCase(Locale.ROOT);
        }
    }

    static final class IgnoringScale extends Identified {
        final BigDecimal amount;

        IgnoringScale(BigDecimal amount) {
            this.amount = amount;
        }

        @Override
        Object identity() {
            return amount.stripTrailingZeros();
        }
    }

    record Normalised(long id, String email, String region, List<String> roles) {
        Normalised {
            if (id <= 0) {
                throw new IllegalArgumentException("id");
            }
            email = email.toLowerCase(Locale.ROOT);
            region = region == null ? "eu" : region;
            roles = roles == null ? List.of() : List.copyOf(roles);
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Digest(byte[] bytes) {
        Digest {
            bytes = bytes.clone();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Digest digest && Arrays.equals(bytes, digest.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record ArrayByIdentity(int[] numbers) {}

    private KeyModel() {}
}
