package io.jdbcstat.stats.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.jdbcstat.common.text.PlainText;
import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a snapshot's JSON. It streams through the sections and builds a tree for one entry at a time, so memory
 * follows the result and not the text. Jackson's own messages quote the input, so none is passed on.
 */
final class JsonInput {
    /** Reads or skips the value at which the input stands. */
    interface Visitor {
        void visit(JsonInput json, String nameOrPath) throws IOException;
    }

    /** The input may be sound, but this heap cannot take it. */
    static final class TooLargeException extends IllegalStateException {
        private static final long serialVersionUID = 1;

        TooLargeException() {
            super("one of its entries is too large for this heap; raise -Xmx");
        }
    }

    static final long ANY_SIZE = Long.MAX_VALUE;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_STRING_LENGTH = 2_000_000;
    private static final int MAX_ENTRY_VALUES = 4_000_000;

    // About what a value takes of the heap: in a tree, in a record, and as a string beside its characters.
    private static final int TREE_VALUE_BYTES = 64;
    private static final int RECORD_VALUE_BYTES = 16;
    private static final int STRING_BYTES = 80;

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_STRING_LENGTH)
                    .build())
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    private final JsonParser json;
    private final long maxEntryBytes;
    private final Map<String, String> sharedStrings = new HashMap<>();
    private boolean formatSeen;
    private int entryValues;
    private long entryBytes;
    private long heldBytes;

    private JsonInput(JsonParser json, long maxEntryBytes) {
        this.json = json;
        this.maxEntryBytes = maxEntryBytes;
    }

    /** Checks the format, and visits each other section that is not null. Leaves {@code in} open. */
    static void sections(InputStream in, long maxTextBytes, long maxEntryBytes, Visitor visitor) throws IOException {
        Text text = new Text(in, maxTextBytes);
        try (JsonParser json = FACTORY.createParser(text)) {
            new JsonInput(json, maxEntryBytes).sections(text, visitor);
        } catch (CharConversionException e) {
            throw BadSnapshotException.foreign("it is not text");
        }
    }

    static void checkSize(long bytes, long maxBytes) throws BadSnapshotException {
        if (bytes > maxBytes) {
            throw BadSnapshotException.pastLimit((maxBytes >> 20) + " MB");
        }
    }

    static void checkValues(int inOneEntry) throws BadSnapshotException {
        if (inOneEntry > MAX_ENTRY_VALUES) {
            throw BadSnapshotException.pastLimit("4,000,000 values in one entry");
        }
    }

    /** Visits each item of the list at this path. */
    void items(String path, Visitor visitor) throws IOException {
        if (json.currentToken() != JsonToken.START_ARRAY) {
            throw BadSnapshotException.damaged(path + " must be a list");
        }
        for (long index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
            visitor.visit(this, path + "[" + index + "]");
        }
    }

    /** Visits each field that is not null, of the object at this path. */
    void fields(String path, Visitor visitor) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw BadSnapshotException.damaged(path + " must be an object");
        }
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                visitor.visit(this, name);
            }
        }
    }

    JsonObject entry(String path) throws IOException {
        return JsonObject.of(path, tree());
    }

    @Nullable
    Object tree() throws IOException {
        entryValues = 0;
        entryBytes = 0;
        return value();
    }

    String text(String path) throws IOException {
        if (json.currentToken() != JsonToken.VALUE_STRING) {
            throw BadSnapshotException.damaged(path + " must be a string");
        }
        return json.getText();
    }

    void skipValue() throws IOException {
        json.skipChildren();
    }

    void skipRestOfSection() throws IOException {
        while (json.getParsingContext().getNestingDepth() > 1) {
            json.nextToken();
        }
    }

    /** About what the records of all trees take, since the last {@link #release}. */
    long heldBytes() {
        return heldBytes;
    }

    void release() {
        sharedStrings.clear();
        heldBytes = 0;
    }

    private void sections(Text input, Visitor visitor) throws IOException {
        try {
            readSections(visitor);
        } catch (StreamConstraintsException e) {
            throw BadSnapshotException.pastLimit(
                    json.getParsingContext().getNestingDepth() >= MAX_DEPTH
                            ? MAX_DEPTH + " levels of nesting"
                            : "2,000,000 characters in a string, 50,000 in a name or 1,000 in a number");
        } catch (JsonProcessingException e) {
            throw notJson(input);
        }
    }

    private BadSnapshotException notJson(Text input) {
        if (input.ended && !json.getParsingContext().inRoot()) {
            return new BadSnapshotException(
                    "the snapshot is cut off after " + input.bytes + " bytes", "copy it again or take a new one");
        }
        JsonLocation at = json.currentLocation();
        String detail = "invalid JSON at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return formatSeen ? BadSnapshotException.damaged(detail) : BadSnapshotException.foreign(detail);
    }

    private void readSections(Visitor visitor) throws IOException {
        JsonToken first = json.nextToken();
        if (first != JsonToken.START_OBJECT) {
            throw BadSnapshotException.foreign(first == null ? "it is empty" : "it is not a JSON object");
        }
        BadSnapshotException fault = null;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            if (name.equals("format")) {
                checkFormat();
            } else if (fault == null) {
                fault = trySection(name, visitor);
            } else {
                json.skipChildren();
            }
            if (fault != null && formatSeen) {
                throw fault;
            }
        }
        if (!formatSeen) {
            throw BadSnapshotException.foreign("it has no \"format\" field");
        }
        if (json.nextToken() != null) {
            throw BadSnapshotException.damaged("more JSON follows its end");
        }
    }

    /** A tool may have sorted the fields, and until "format" is seen a fault may only mean a foreign or newer file. */
    private @Nullable BadSnapshotException trySection(String name, Visitor visitor) throws IOException {
        try {
            if (json.currentToken() != JsonToken.VALUE_NULL) {
                visitor.visit(this, name);
            }
            return null;
        } catch (BadSnapshotException fault) {
            if (!formatSeen) {
                skipRestOfSection();
            }
            return fault;
        }
    }

    private void checkFormat() throws IOException {
        if (!json.currentToken().isNumeric() || json.getDoubleValue() < 1) {
            throw BadSnapshotException.foreign("its \"format\" is not a version number");
        }
        if (json.getDoubleValue() > SnapshotJson.FORMAT) {
            throw new BadSnapshotException(
                    "the snapshot has format " + PlainText.line(json.getText(), 20) + ", newer than this release's "
                            + SnapshotJson.FORMAT,
                    "read it with a newer jdbcstat");
        }
        formatSeen = true;
    }

    private @Nullable Object value() throws IOException {
        checkValues(++entryValues);
        charge(TREE_VALUE_BYTES, RECORD_VALUE_BYTES);
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new HashMap<>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    json.nextToken();
                    fields.put(name, value());
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value());
                }
                yield items;
            }
            case VALUE_STRING -> shared(json.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> json.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            default -> null;
        };
    }

    private String shared(String text) {
        String first = sharedStrings.putIfAbsent(text, text);
        if (first != null) {
            return first;
        }
        charge(STRING_BYTES + text.length(), STRING_BYTES + text.length());
        return text;
    }

    private void charge(int whileATree, int asARecord) {
        heldBytes += asARecord;
        entryBytes += whileATree;
        if (entryBytes > maxEntryBytes) {
            throw new TooLargeException();
        }
    }

    /** Enforces the size limit, and tells a cut file from a garbled one. */
    private static final class Text extends FilterInputStream {
        private final long maxBytes;
        private long bytes;
        private boolean ended;

        Text(InputStream in, long maxBytes) {
            super(in);
            this.maxBytes = maxBytes;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            ended = count < 0;
            bytes += Math.max(0, count);
            checkSize(bytes, maxBytes);
            return count;
        }
    }
}
