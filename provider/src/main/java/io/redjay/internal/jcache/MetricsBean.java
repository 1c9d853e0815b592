package io.redjay.internal.jcache;

import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;

/** Shows a record of metrics over JMX, with one attribute for each component. A duration is in milliseconds. */
final class MetricsBean<R extends Record> implements DynamicMBean {
    private final Class<R> type;
    private final Supplier<R> snapshots;
    private final Map<String, RecordComponent> components = new LinkedHashMap<>();

    MetricsBean(Class<R> type, Supplier<R> snapshots) {
        this.type = type;
        this.snapshots = snapshots;
        for (RecordComponent component : type.getRecordComponents()) {
            String name = component.getName() + (component.getType() == Duration.class ? "Millis" : "");
            components.put(Character.toUpperCase(name.charAt(0)) + name.substring(1), component);
        }
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        RecordComponent component = components.get(name);
        if (component == null) {
            throw new AttributeNotFoundException(name);
        }
        return read(component, snapshots.get());
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        R snapshot = snapshots.get();
        AttributeList found = new AttributeList();
        for (String name : names) {
            RecordComponent component = components.get(name);
            if (component != null) {
                found.add(new Attribute(name, read(component, snapshot)));
            }
        }
        return found;
    }

    private static Object read(RecordComponent component, Record snapshot) {
        try {
            Object value = component.getAccessor().invoke(snapshot);
            if (value instanceof Duration time) {
                return time.toNanos() / 1e6;
            }
            return component.getType().isPrimitive() ? value : value.toString();
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(component.toString(), impossible);
        }
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        MBeanAttributeInfo[] attributes = components.entrySet().stream()
                .map(entry -> new MBeanAttributeInfo(
                        entry.getKey(),
                        shownAs(entry.getValue().getType()).getName(),
                        entry.getKey(),
                        true,
                        false,
                        false))
                .toArray(MBeanAttributeInfo[]::new);
        return new MBeanInfo(type.getName(), type.getSimpleName(), attributes, null, null, null);
    }

    private static Class<?> shownAs(Class<?> type) {
        if (type == Duration.class) {
            return double.class;
        }
        return type.isPrimitive() ? type : String.class;
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException(attribute.getName() + " cannot be set");
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] signature) throws ReflectionException {
        throw new ReflectionException(new NoSuchMethodException(operation));
    }
}
