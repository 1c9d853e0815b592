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
    @SuppressWarnings("ReferenceEquality") // a sentinel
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
        return switch (value) {
            case Integer _, Short _, Byte _ -> ((Number) value).longValue();
            case BigDecimal number -> number.stripTrailingZeros();
            // Turns a negative zero positive.
            case Double _, Float _ -> ((Number) value).doubleValue() + 0.0;
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case char[] characters -> new String(characters);
            case URL _ -> value.toString();
            case OffsetDateTime moment -> moment.toInstant();
            case ZonedDateTime moment -> moment.toInstant();
            case Calendar calendar -> date(calendar.getTime());
            case Date date -> date(date);
            default -> value;
        };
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
