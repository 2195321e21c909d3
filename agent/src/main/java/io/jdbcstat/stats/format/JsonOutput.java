package io.jdbcstat.stats.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.jdbcstat.common.text.PlainText;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes JSON objects from columns. The output is one line, and safe to print on a terminal. */
public final class JsonOutput implements Closeable {
    /** Writes the fields of one object. */
    public interface Fields<T> {
        void write(T item) throws IOException;
    }

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .characterEscapes(new TerminalSafeEscapes())
            // The default pool would leave its buffers on a caller's thread, which may be the application's.
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private final JsonGenerator json;
    private final boolean signed;

    /** {@code signed}: false for a snapshot, whose sums are never negative. */
    public JsonOutput(Writer out, boolean signed) throws IOException {
        this.signed = signed;
        json = FACTORY.createGenerator(out);
    }

    public <T> void object(T item, Fields<T> fields) throws IOException {
        json.writeStartObject();
        fields.write(item);
        json.writeEndObject();
    }

    public <T> void object(String name, T item, Fields<T> fields) throws IOException {
        json.writeFieldName(name);
        object(item, fields);
    }

    public <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            object(item, fields);
        }
        json.writeEndArray();
    }

    public <R> void columns(List<Column<R>> columns, R row) throws IOException {
        for (Column<R> column : columns) {
            field(column.name(), column.value(row));
        }
    }

    public void field(String name, @Nullable Object value) throws IOException {
        json.writeFieldName(name);
        value(value);
    }

    void entries(Map<String, ? extends Number> map) throws IOException {
        for (Map.Entry<String, Number> entry : new TreeMap<String, Number>(map).entrySet()) {
            // Jackson would not read back a name with half a surrogate pair.
            field(new String(entry.getKey().getBytes(UTF_8), UTF_8), entry.getValue());
        }
    }

    /** Also where other numbers are never negative. */
    void signedField(String name, double value) throws IOException {
        json.writeFieldName(name);
        number(value, true);
    }

    public void values(String name, Iterable<?> values) throws IOException {
        json.writeArrayFieldStart(name);
        for (Object value : values) {
            value(value);
        }
        json.writeEndArray();
    }

    private void value(@Nullable Object value) throws IOException {
        if (value instanceof Double number) {
            number(number, signed);
        } else {
            json.writeObject(value);
        }
    }

    private void number(double value, boolean mayBeNegative) throws IOException {
        // A subtraction can leave a sum just below zero, which the reader would refuse.
        double possible = (mayBeNegative || value > 0) && Double.isFinite(value) ? value : 0;
        long whole = (long) possible;
        if ((double) whole == possible) {
            json.writeNumber(whole);
        } else {
            json.writeNumber(possible);
        }
    }

    /** Flushes the writer, and leaves it open. */
    @Override
    public void close() throws IOException {
        json.close();
    }

    /** JSON itself escapes only the first 32 controls. Escaped surrogates also survive where one is unpaired. */
    private static final class TerminalSafeEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;
        private static final int DELETE = 0x7f;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int unit) {
            return PlainText.acts(unit) ? new SerializedString(PlainText.line(String.valueOf((char) unit))) : null;
        }
    }
}
