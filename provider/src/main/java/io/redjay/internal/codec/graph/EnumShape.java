package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import java.util.HashMap;
import java.util.Map;

/** An enum, by the names of its constants, so that they can be reordered and added to. */
final class EnumShape extends NamedShape {
    private final Map<String, Object> constants = new HashMap<>();

    EnumShape(Class<?> type, ClassPolicy classes) {
        super(type, Kind.LEAF, classes);
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
    }

    @Override
    void write(Object value, GraphWriter out) {
        out.writeString(((Enum<?>) value).name());
    }

    @Override
    Object read(GraphReader in) {
        Object constant = constants.get(in.readString());
        if (constant == null) {
            throw new CodecException(type, "lacks a constant that it had where it was stored");
        }
        return constant;
    }

    @Override
    Object copy(Object value, GraphCopier copier) {
        return value;
    }

    @Override
    void survey(Object value, Survey survey) {
        survey.add(0, false);
    }
}
