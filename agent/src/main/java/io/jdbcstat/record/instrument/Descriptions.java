package io.jdbcstat.record.instrument;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.jar.asm.Type;

/**
 * Byte Buddy's view of a type or method, made from its descriptor alone. Our advice asks for nothing but names and
 * primitive types, so no class file has to be found or parsed.
 */
final class Descriptions {
    private Descriptions() {}

    static TypeDescription of(Type type) {
        return switch (type.getSort()) {
            case Type.OBJECT ->
                type.getClassName().equals("java.lang.String")
                        ? TypeDescription.ForLoadedType.of(String.class)
                        : new TypeDescription.Latent(
                                type.getClassName(),
                                Modifier.PUBLIC,
                                TypeDescription.ForLoadedType.of(Object.class).asGenericType());
            case Type.ARRAY -> TypeDescription.ArrayProjection.of(of(type.getElementType()), type.getDimensions());
            default -> TypeDescription.ForLoadedType.of(primitive(type.getSort()));
        };
    }

    static MethodDescription of(TypeDescription owner, int access, String name, String descriptor) {
        List<ParameterDescription.Token> parameters = new ArrayList<>();
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(new ParameterDescription.Token(of(parameter).asGenericType()));
        }
        TypeDescription.Generic returned = of(Type.getReturnType(descriptor)).asGenericType();
        return new MethodDescription.Latent(
                owner, name, access, List.of(), returned, parameters, List.of(), List.of(), null, null);
    }

    private static Class<?> primitive(int sort) {
        return switch (sort) {
            case Type.BOOLEAN -> boolean.class;
            case Type.CHAR -> char.class;
            case Type.BYTE -> byte.class;
            case Type.SHORT -> short.class;
            case Type.INT -> int.class;
            case Type.FLOAT -> float.class;
            case Type.LONG -> long.class;
            case Type.DOUBLE -> double.class;
            default -> void.class;
        };
    }
}
