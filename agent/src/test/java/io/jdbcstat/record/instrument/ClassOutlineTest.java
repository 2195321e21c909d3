package io.jdbcstat.record.instrument;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ClassOutlineTest {
    private static final String PREFIX = "io/jdbcstat/record/instrument/ClassOutlineTest$";
    private static final NameSet NONE = new NameSet(List.of());

    @Retention(RetentionPolicy.RUNTIME)
    @interface Wanted {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Busy {
        long number();

        Class<?> type();

        RetentionPolicy[] constants();

        Deprecated[] nested();
    }

    interface Annotated {
        @Busy(
                number = 1,
                type = Test.class,
                constants = {RetentionPolicy.CLASS, RetentionPolicy.SOURCE},
                nested = {@Deprecated(since = "1"), @Deprecated})
        @Wanted
        void run();
    }

    private final ClassOutline outline =
            Objects.requireNonNull(ClassOutline.read(Annotated.class.getClassLoader(), PREFIX + "Annotated"));

    @Test
    void anAnnotationIsFoundBehindOneWithEveryKindOfValue() {
        assertThat(outline.hasMethodAmong(NONE, new NameSet(List.of("L" + PREFIX + "Wanted;"))))
                .isTrue();
        assertThat(outline.declaredMethods().get(0).annotations())
                .containsExactly("L" + PREFIX + "Busy;", "L" + PREFIX + "Wanted;");
    }

    @Test
    void aValueOfAnAnnotationIsNoAnnotation() {
        NameSet values = new NameSet(List.of("Ljava/lang/Deprecated;", "Lorg/junit/jupiter/api/Test;"));

        assertThat(outline.hasMethodAmong(new NameSet(List.of("number")), values))
                .isFalse();
        assertThat(outline.hasMethodAmong(new NameSet(List.of("run")), NONE)).isTrue();
    }
}
