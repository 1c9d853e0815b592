package io.redjay.internal.settings;

import com.typesafe.config.ConfigValue;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Where to connect in place of an address that this JVM cannot reach, as behind NAT or a forwarded port. */
public final class AddressMap {
    private static final int ANY_PORT = 0;

    private final Map<Endpoint, Endpoint> targets = new HashMap<>();

    private AddressMap() {}

    static AddressMap parse(ConfigValue value) {
        AddressMap map = new AddressMap();
        for (String item : Values.items(value)) {
            String[] sides = item.split("=", -1);
            if (sides.length != 2) {
                throw new Refusal("expected announced=reachable, with commas between the pairs");
            }
            Endpoint announced = ServerUri.endpoint(Values.strip(sides[0]), ANY_PORT);
            Endpoint reachable = ServerUri.endpoint(Values.strip(sides[1]), ANY_PORT);
            if (map.targets.put(key(announced.host(), announced.port()), reachable) != null) {
                throw new Refusal("one address is mapped twice; remove one of its pairs");
            }
        }
        return map;
    }

    /** Returns where to connect. A pair with a port wins over one without, and a target without one keeps the port. */
    public Endpoint apply(Endpoint announced) {
        Endpoint forHost = targets.getOrDefault(key(announced.host(), ANY_PORT), announced);
        Endpoint target = targets.getOrDefault(key(announced.host(), announced.port()), forHost);
        return target.port() == ANY_PORT ? new Endpoint(target.host(), announced.port()) : target;
    }

    private static Endpoint key(String host, int port) {
        return new Endpoint(host.toLowerCase(Locale.ROOT), port);
    }
}
