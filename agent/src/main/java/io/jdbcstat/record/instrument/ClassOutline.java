package io.jdbcstat.record.instrument;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The little of a class file that decides whether Byte Buddy gets to see it. Every class that the application loads
 * passes through here, so it reads the bytes in place and decodes only the names of likely methods.
 */
public final class ClassOutline {
    /** {@code annotations}: the descriptors of those that are visible at run time. */
    public record Method(int access, String name, String descriptor, List<String> annotations) {}

    /** A class that declares none of these, and names no JDBC interface, is of no interest. */
    private static final NameSet TELLING_NAMES = new NameSet(List.of(
            "execute",
            "executeQuery",
            "executeUpdate",
            "executeLargeUpdate",
            "executeBatch",
            "executeLargeBatch",
            "addBatch",
            "getUpdateCount",
            "getResultSet",
            "prepareStatement",
            "prepareCall",
            "createStatement",
            "commit",
            "setSavepoint",
            "next",
            "updateRow",
            "connect",
            "getConnection",
            "getTables",
            "copyIn",
            "endCopy",
            "readFromCopy",
            "cancelCopy",
            "returnConnection"));

    private static final String ANNOTATIONS = "RuntimeVisibleAnnotations";
    private static final int MAGIC = 0xCAFEBABE;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final byte INVOKE_VIRTUAL = (byte) 0xB6;
    private static final byte INVOKE_INTERFACE = (byte) 0xB9;
    private static final byte SYNTHETIC_HIGH_BYTE = 0x10;

    /** The size of a constant after its tag, by tag (JVMS 4.4). */
    private static final byte[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final byte[] bytes;
    private final int[] constants;
    private final int header;
    private final int fields;

    public ClassOutline(byte[] bytes) {
        this.bytes = bytes;
        constants = new int[u2(8)];
        int at = 10;
        for (int index = 1; index < constants.length; index++) {
            int tag = bytes[at++];
            constants[index] = at;
            at += tag == UTF8 ? 2 + u2(at) : CONSTANT_SIZES[tag];
            if (tag == LONG || tag == DOUBLE) {
                index++;
            }
        }
        header = at;
        fields = header + 8 + 2 * u2(header + 6);
    }

    /** Reads a class's file as a resource, which loads no class. Null if the loader gives none. */
    public static @Nullable ClassOutline read(ClassLoader loader, String internalName) {
        try (InputStream in = loader.getResourceAsStream(internalName + ".class")) {
            byte[] bytes = in == null ? new byte[0] : in.readAllBytes();
            return isClassFile(bytes) ? new ClassOutline(bytes) : null;
        } catch (IOException | RuntimeException unreadable) {
            // The loader's choice, as with classes that it keeps encrypted: no fault of ours.
            return null;
        }
    }

    private static boolean isClassFile(byte[] bytes) {
        return bytes.length >= Integer.BYTES && ByteBuffer.wrap(bytes).getInt() == MAGIC;
    }

    boolean isInterface() {
        return Modifier.isInterface(u2(header));
    }

    boolean isAbstract() {
        return Modifier.isAbstract(u2(header));
    }

    public String name() {
        return className(header + 2);
    }

    public String superName() {
        return u2(header + 4) == 0 ? "java/lang/Object" : className(header + 4);
    }

    List<String> interfaces() {
        List<String> names = new ArrayList<>();
        for (int at = header + 8; at < fields; at += 2) {
            names.add(className(at));
        }
        return names;
    }

    boolean mayBeJdbc() {
        if (isInterface()) {
            return false;
        }
        for (int at = header + 8; at < fields; at += 2) {
            int name = constants[u2(constants[u2(at)])];
            if (startsWith(name, "java/sql/") || startsWith(name, "javax/sql/")) {
                return true;
            }
        }
        int at = methods();
        for (int left = u2(at), method = at + 2; left > 0; left--, method = skipMember(method)) {
            if ((u2(method) & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.PRIVATE)) == 0
                    && (isAmong(TELLING_NAMES, u2(method + 2)) || isJdbcClose(u2(method + 2)))) {
                return true;
            }
        }
        return false;
    }

    /** Whether it declares a method that has one of these names, or one of these annotations. */
    public boolean hasMethodAmong(NameSet names, NameSet annotations) {
        int table = methods();
        for (int left = u2(table), method = table + 2; left > 0; left--, method = skipMember(method)) {
            if (isAmong(names, u2(method + 2))) {
                return true;
            }
            int list = annotationsOf(method);
            for (int more = list == 0 ? 0 : u2(list), at = list + 2; more > 0; more--, at = skipAnnotation(at)) {
                if (isAmong(annotations, u2(at))) {
                    return true;
                }
            }
        }
        return false;
    }

    public List<Method> declaredMethods() {
        List<Method> found = new ArrayList<>();
        int table = methods();
        for (int left = u2(table), method = table + 2; left > 0; left--, method = skipMember(method)) {
            List<String> annotations = new ArrayList<>();
            int list = annotationsOf(method);
            for (int more = list == 0 ? 0 : u2(list), at = list + 2; more > 0; more--, at = skipAnnotation(at)) {
                annotations.add(text(u2(at)));
            }
            found.add(new Method(u2(method), text(u2(method + 2)), text(u2(method + 4)), annotations));
        }
        return found;
    }

    /** @param descriptorEnd such as {@code )Z} */
    boolean declaresMethod(String name, String descriptorEnd) {
        return declares(methods(), name, descriptorEnd);
    }

    boolean declaresSerialVersion() {
        return declares(fields, "serialVersionUID", "J");
    }

    /** Whether any of the class's names or strings starts so. */
    public boolean mentions(String prefix) {
        for (int at : constants) {
            if (at != 0 && bytes[at - 1] == UTF8 && startsWith(at, prefix)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The name and descriptor of each method that calls {@code createStatement} or {@code prepareStatement}. Its bytes
     * are searched, not decoded: a chance match costs one needless advice.
     */
    Set<String> methodsThatMakeStatements() {
        BitSet makers = new BitSet();
        for (int index = 1; index < constants.length; index++) {
            int at = constants[index];
            if (at != 0 && (bytes[at - 1] == METHOD || bytes[at - 1] == INTERFACE_METHOD)) {
                int name = constants[u2(constants[u2(at + 2)])];
                makers.set(index, startsWith(name, "createStatement") || startsWith(name, "prepareStatement"));
            }
        }
        Set<String> found = new HashSet<>();
        int table = methods();
        for (int left = makers.isEmpty() ? 0 : u2(table), method = table + 2; left > 0; left--) {
            int end = skipMember(method);
            for (int at = method + 8; at < end - 2; at++) {
                if ((bytes[at] == INVOKE_VIRTUAL || bytes[at] == INVOKE_INTERFACE) && makers.get(u2(at + 1))) {
                    found.add(text(u2(method + 2)) + text(u2(method + 4)));
                }
            }
            method = end;
        }
        return found;
    }

    /** Changes the bytes in place. */
    void markMethodsSynthetic() {
        int table = methods();
        for (int left = u2(table), method = table + 2; left > 0; left--, method = skipMember(method)) {
            bytes[method] |= SYNTHETIC_HIGH_BYTE;
        }
    }

    private boolean declares(int table, String name, String descriptorEnd) {
        for (int left = u2(table), member = table + 2; left > 0; left--, member = skipMember(member)) {
            int nameAt = constants[u2(member + 2)];
            if (u2(nameAt) == name.length()
                    && startsWith(nameAt, name)
                    && text(u2(member + 4)).endsWith(descriptorEnd)) {
                return true;
            }
        }
        return false;
    }

    /** A driver's handle for pools may be a subclass of its connection that overrides little else. */
    private boolean isJdbcClose(int nameIndex) {
        int name = constants[nameIndex];
        return u2(name) == "close".length() && startsWith(name, "close") && mentions("java/sql/SQLException");
    }

    private boolean isAmong(NameSet names, int index) {
        return names.contains(bytes, constants[index] + 2, u2(constants[index]));
    }

    /** Where the member's count of annotations is; 0 if it has none. */
    private int annotationsOf(int member) {
        for (int left = u2(member + 6), at = member + 8; left > 0; left--, at = skipAttribute(at)) {
            int name = constants[u2(at)];
            if (u2(name) == ANNOTATIONS.length() && startsWith(name, ANNOTATIONS)) {
                return at + 6;
            }
        }
        return 0;
    }

    /** JVMS 4.7.16. */
    private int skipAnnotation(int annotation) {
        int at = annotation + 4;
        for (int left = u2(annotation + 2); left > 0; left--) {
            at = skipElementValue(at + 2);
        }
        return at;
    }

    private int skipElementValue(int value) {
        if (bytes[value] == '@') {
            return skipAnnotation(value + 1);
        }
        int at = value + (bytes[value] == 'e' ? 5 : 3);
        for (int left = bytes[value] == '[' ? u2(value + 1) : 0; left > 0; left--) {
            at = skipElementValue(at);
        }
        return at;
    }

    private int skipAttribute(int attribute) {
        return attribute + 6 + (u2(attribute + 2) << 16 | u2(attribute + 4));
    }

    private int methods() {
        int at = fields + 2;
        for (int left = u2(fields); left > 0; left--) {
            at = skipMember(at);
        }
        return at;
    }

    private int skipMember(int member) {
        int at = member + 8;
        for (int left = u2(member + 6); left > 0; left--) {
            at = skipAttribute(at);
        }
        return at;
    }

    private boolean startsWith(int utf8, String prefix) {
        if (u2(utf8) < prefix.length()) {
            return false;
        }
        for (int i = 0; i < prefix.length(); i++) {
            if (bytes[utf8 + 2 + i] != prefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private String className(int at) {
        return text(u2(constants[u2(at)]));
    }

    private String text(int index) {
        return new String(bytes, constants[index] + 2, u2(constants[index]), StandardCharsets.UTF_8);
    }

    private int u2(int at) {
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }
}
