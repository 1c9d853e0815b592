package shop.closed;

import java.io.Serializable;

public class Stock {
    int count;

    public record Sku(String code) {}

    public record Label(String text) implements Serializable {}

    /** Serialization leaves the count out. */
    public static final class Counted extends Stock implements Serializable {
        public Counted(int count) {
            this.count = count;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Counted counted && count == counted.count;
        }

        @Override
        public int hashCode() {
            return count;
        }
    }
}
