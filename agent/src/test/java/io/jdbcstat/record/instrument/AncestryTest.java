package io.jdbcstat.record.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AncestryTest {
    abstract static class Parent {}

    abstract static class Child extends Parent implements java.sql.Statement {}

    @ParameterizedTest
    @ValueSource(strings = {"", "an encrypted class", "refused"})
    void unreadableAncestorIsNoFault(String content) throws IOException {
        ClassLoader loader = new ClassLoader() {
            @Override
            public InputStream getResourceAsStream(String name) {
                if (content.equals("refused")) {
                    throw new UnsupportedOperationException();
                }
                return new ByteArrayInputStream(content.getBytes(UTF_8));
            }
        };
        try (InputStream child = Objects.requireNonNull(Child.class.getResourceAsStream("AncestryTest$Child.class"))) {
            Ancestry.Lineage lineage = new Ancestry(loader, name -> false).of(new ClassOutline(child.readAllBytes()));
            assertThat(lineage.incomplete).isTrue();
            assertThat(lineage.implemented).containsExactly(Role.STATEMENT);
        }
    }
}
