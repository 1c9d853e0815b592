package io.redjay.bench.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ImmutableCollectionsSerializers;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4CompressorWithLength;
import net.jpountz.lz4.LZ4DecompressorWithLength;
import net.jpountz.lz4.LZ4Factory;

/** What a Jedis user would write: bytes as they are, strings as UTF-8, and objects through Kryo. */
record JedisCodec<V>(Function<V, byte[]> encoder, Function<byte[], V> decoder) {

    JedisCodec<V> compressed() {
        LZ4Factory lz4 = LZ4Factory.nativeInstance();
        return new JedisCodec<>(
                encoder.andThen(new LZ4CompressorWithLength(lz4.fastCompressor())::compress),
                decoder.compose(new LZ4DecompressorWithLength(lz4.safeDecompressor())::decompress));
    }

    static <V> JedisCodec<V> of(Class<V> type) {
        if (type == byte[].class) {
            return new JedisCodec<>(byte[].class::cast, type::cast);
        }
        if (type == String.class) {
            return new JedisCodec<>(
                    value -> ((String) value).getBytes(UTF_8), bytes -> type.cast(new String(bytes, UTF_8)));
        }
        // Kryo at its fastest: an instance and a buffer per thread, and classes registered, so that no names are
        // written.
        ThreadLocal<Kryo> kryos = ThreadLocal.withInitial(() -> {
            Kryo kryo = new Kryo();
            Stream.of(type, ArrayList.class, BigDecimal.class, Instant.class).forEach(kryo::register);
            Stream.of(type.getDeclaredClasses()).forEach(kryo::register);
            ImmutableCollectionsSerializers.registerSerializers(kryo);
            return kryo;
        });
        ThreadLocal<Output> outputs = ThreadLocal.withInitial(() -> new Output(1024, -1));
        return new JedisCodec<>(
                value -> {
                    Output output = outputs.get();
                    output.reset();
                    kryos.get().writeObject(output, value);
                    return output.toBytes();
                },
                bytes -> kryos.get().readObject(new Input(bytes), type));
    }
}
