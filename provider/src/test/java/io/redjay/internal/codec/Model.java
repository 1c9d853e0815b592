package io.redjay.internal.codec;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Classes such as users cache. The golden bytes pin the names and fields of some. */
@SuppressWarnings({"UnusedVariable", "HidingField"}) // The codec reads and writes them.
final class Model {
    enum Status {
        NEW,
        PAID {
            @Override
            public String toString() {
                return "paid";
            }
        }
    }

    record Point(int x, int y) {}

    record Pair(Object left, Object right) implements Serializable {}

    record Tags(String name, List<String> tags) {}

    static final class Line {
        long product;
        String name;
        int quantity;
        BigDecimal price;
    }

    static final class Order {
        long id;
        String customer;
        Instant placed;
        Status status;
        BigDecimal total;
        List<Line> lines = new ArrayList<>();

        static Order of(long id) {
            Order order = new Order();
            order.id = id;
            order.customer = "customer-" + id;
            order.placed = Instant.ofEpochSecond(1_700_000_000L + id, 123_000_000);
            order.status = Status.PAID;
            order.total = new BigDecimal("299.85");
            for (int i = 1; i <= 5; i++) {
                Line line = new Line();
                line.product = 1000L + i;
                line.name = "Product number " + i;
                line.quantity = i;
                line.price = new BigDecimal("19.99");
                order.lines.add(line);
            }
            return order;
        }
    }

    static final class Primitives {
        boolean flag = true;
        byte tiny = -7;
        short small = -300;
        char letter = '\uD800';
        int number = Integer.MIN_VALUE;
        long large = Long.MAX_VALUE;
        float single = -0.0f;
        double precise = Double.NaN;
    }

    /** Not Serializable. */
    static final class Bean {
        Object content;

        Bean(Object content) {
            this.content = content;
        }
    }

    static final class Box implements Serializable {
        Object content;
        Object other;

        Box(Object content) {
            this.content = content;
        }
    }

    static final class WithTransient implements Serializable {
        String kept = "kept";
        transient String dropped = "initial";
    }

    static class Animal {
        String name;
        final Thread owner = null;
    }

    static final class Dog extends Animal implements Serializable {
        String name = "hides the inherited one";

        Dog(String name) {
            super.name = name;
        }
    }

    static final class Hooked implements Serializable {
        private static final long serialVersionUID = 1;

        transient int doubled;
        Object content;

        Hooked(int number, Object content) {
            this.doubled = 2 * number;
            this.content = content;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeInt(doubled / 2);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            doubled = 2 * in.readInt();
        }
    }

    public static final class External implements Externalizable {
        transient String text;

        public External() {}

        static External of(String text) {
            External external = new External();
            external.text = text;
            return external;
        }

        @Override
        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeUTF(text);
        }

        @Override
        public void readExternal(ObjectInput in) throws IOException {
            text = in.readUTF();
        }
    }

    static final class Replaced implements Serializable {
        final transient String text;

        Replaced(String text) {
            this.text = text;
        }

        private Object writeReplace() {
            return new Form(text);
        }

        private record Form(String text) implements Serializable {
            private Object readResolve() {
                return new Replaced(text);
            }
        }
    }

    static final class Singleton implements Serializable {
        static final Singleton INSTANCE = new Singleton();
        int uses;

        private Object readResolve() {
            return INSTANCE;
        }
    }

    static final class ByLength implements Comparator<String>, Serializable {
        @Override
        public int compare(String a, String b) {
            return Integer.compare(a.length(), b.length());
        }
    }

    /** Its members hash by its name, which comes after them in field order. */
    static final class Team {
        final Set<Member> members = new HashSet<>();
        String name;

        static Team of(String name, String... members) {
            Team team = new Team();
            team.name = name;
            for (String member : members) {
                team.members.add(new Member(team, member));
            }
            return team;
        }
    }

    static final class Member {
        final Team team;
        final String who;

        Member(Team team, String who) {
            this.team = team;
            this.who = who;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Member member && who.equals(member.who) && team.name.equals(member.team.name);
        }

        @Override
        public int hashCode() {
            return Objects.hash(team.name.length(), who);
        }
    }

    static final class Names extends ArrayList<String> {
        String title = "names";
    }

    private Model() {}
}
