package io.redjay.hibernate.internal.access;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.net.URL;
import java.sql.Time;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.hibernate.bytecode.enhance.spi.LazyPropertyInitializer;
import org.hibernate.metamodel.mapping.JdbcMappingContainer;
import org.jspecify.annotations.Nullable;

/** Gives ids that the database calls equal one form. Otherwise a write under one would leave the other's entry. */
final class Ids {
    private final JdbcMappingContainer columns;
    private int column;

    private Ids(JdbcMappingContainer columns) {
        this.columns = columns;
    }

    /** @param disassembled a value, or an array of them for a composite id */
    static Object canonical(Object disassembled, JdbcMappingContainer columns) {
        if (disassembled instanceof Long || disassembled instanceof String || disassembled instanceof UUID) {
            return disassembled;
        }
        Object id = requireNonNull(new Ids(columns).part(disassembled));
        return id instanceof List<?> parts && parts.size() == 1 && parts.get(0) != null ? parts.get(0) : id;
    }

    /** Whether this part of a cached value, where an id belongs, holds one. */
    static boolean isOne(@Nullable Object disassembled) {
        return disassembled != null && disassembled != LazyPropertyInitializer.UNFETCHED_PROPERTY;
    }

    private @Nullable Object part(@Nullable Object value) {
        if (value instanceof Object[] parts) {
            List<@Nullable Object> list = new ArrayList<>(parts.length);
            for (Object part : parts) {
                list.add(part(part));
            }
            return list;
        }
        Object leaf = value == null ? null : leaf(value);
        column++;
        return leaf;
    }

    private Object leaf(Object value) {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros();
        } else if (value instanceof Double || value instanceof Float) {
            // Turns a negative zero positive.
            return ((Number) value).doubleValue() + 0.0;
        } else if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof char[] characters) {
            return new String(characters);
        } else if (value instanceof URL) {
            return value.toString();
        } else if (value instanceof OffsetDateTime moment) {
            return moment.toInstant();
        } else if (value instanceof ZonedDateTime moment) {
            return moment.toInstant();
        } else if (value instanceof Calendar calendar) {
            return date(calendar.getTime());
        }
        return value instanceof Date date ? date(date) : value;
    }

    /** The application may give a plain date, with a time of day, where the driver gives its own class. */
    @SuppressWarnings("JavaUtilDate")
    private Object date(Date date) {
        int type = column < columns.getJdbcTypeCount()
                ? columns.getJdbcMapping(column).getJdbcType().getDdlTypeCode()
                : Types.TIMESTAMP;
        return switch (type) {
            case Types.DATE -> new java.sql.Date(date.getTime()).toLocalDate();
            case Types.TIME ->
                new Time(date.getTime()).toLocalTime().withNano(Math.floorMod(date.getTime(), 1000) * 1_000_000);
            default -> date instanceof java.sql.Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime());
        };
    }
}
