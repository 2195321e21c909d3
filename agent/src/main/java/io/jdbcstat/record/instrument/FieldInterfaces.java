package io.jdbcstat.record.instrument;

/** The interfaces that {@link AddedFields} gives to a driver's classes. */
public final class FieldInterfaces {
    private FieldInterfaces() {}

    /**
     * Marks an interface's methods synthetic, which Java source cannot. Byte Buddy, and so Mockito, overlooks the
     * accessors that implement them; it would take them for abstract and override them in a subclass that it generates.
     */
    public static byte[] hidden(byte[] classFile) {
        new ClassOutline(classFile).markMethodsSynthetic();
        return classFile;
    }
}
