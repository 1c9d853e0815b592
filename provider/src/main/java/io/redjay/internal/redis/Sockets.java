package io.redjay.internal.redis;

import java.net.Socket;
import java.time.Duration;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.SslOptions;

/** Opens sockets to servers, with TLS where the settings ask for it. */
final class Sockets {
    private Sockets() {}

    static Socket connect(HostAndPort address, boolean tls, Duration timeout) {
        DefaultJedisClientConfig config = DefaultJedisClientConfig.builder()
                .timeoutMillis((int) Math.min(Integer.MAX_VALUE, Math.max(1, timeout.toMillis())))
                .sslOptions(tls ? SslOptions.builder().build() : null)
                .build();
        return new DefaultJedisSocketFactory(address, config).createSocket();
    }
}
