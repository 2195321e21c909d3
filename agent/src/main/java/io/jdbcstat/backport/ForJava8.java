package io.jdbcstat.backport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import xyz.wagyourtail.jvmdg.version.Ref;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Methods for Java 8. Without a {@link Ref}, the first parameter is the object that was called. */
public final class ForJava8 {
    private static final int BUFFER_BYTES = 8192;

    private ForJava8() {}

    /** JvmDowngrader's allocates the whole limit, and gives null for an empty stream. */
    @Stub
    public static byte[] readNBytes(InputStream in, int limit) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_BYTES];
        while (bytes.size() < limit) {
            int count = in.read(buffer, 0, Math.min(buffer.length, limit - bytes.size()));
            if (count < 0) {
                break;
            }
            bytes.write(buffer, 0, count);
        }
        return bytes.toByteArray();
    }

    @Stub(ref = @Ref("java/nio/file/Files"))
    public static String readString(Path file) throws IOException {
        return readString(file, UTF_8);
    }

    /** JvmDowngrader's accepts malformed text. */
    @Stub(ref = @Ref("java/nio/file/Files"))
    public static String readString(Path file, Charset charset) throws IOException {
        return charset.newDecoder()
                .decode(ByteBuffer.wrap(Files.readAllBytes(file)))
                .toString();
    }

    /** The agent's loader offers no other. */
    @Stub(ref = @Ref("javax/xml/stream/XMLOutputFactory"))
    public static XMLOutputFactory newDefaultFactory() {
        return XMLOutputFactory.newFactory();
    }

    /** JvmDowngrader's always drops the first element. */
    @Stub
    public static <T> Stream<T> dropWhile(Stream<T> stream, Predicate<? super T> dropped) {
        boolean[] keeping = {false};
        return stream.sequential().filter(element -> keeping[0] = keeping[0] || !dropped.test(element));
    }
}
