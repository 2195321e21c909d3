package io.jdbcstat.record.instrument.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class JdkInstrumenterTest {
    private static final String POOL = "java/util/concurrent/ThreadPoolExecutor";

    private final JdkInstrumenter instrumenter = new JdkInstrumenter(Patch.all());

    private static byte[] classFile(String name) throws IOException {
        try (InputStream in = Object.class.getModule().getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        }
    }

    @Test
    void thisJdksPoolFits() throws IOException {
        assertThat(instrumenter.transform(null, POOL, null, null, classFile(POOL)))
                .isNotEqualTo(classFile(POOL));
        assertThat(instrumenter.misfit()).isNull();
    }

    @Test
    void aPoolThatIsBuiltAnotherWayIsNamed() throws IOException {
        instrumenter.transform(null, POOL, null, null, classFile("java/util/concurrent/ForkJoinPool"));
        assertThat(instrumenter.misfit()).isEqualTo("ThreadPoolExecutor has no execute as expected");
    }

    @Test
    void soIsOneOfAFormatToCome() throws IOException {
        byte[] future = classFile(POOL);
        future[6] = 1;
        assertThatIllegalArgumentException().isThrownBy(() -> instrumenter.transform(null, POOL, null, null, future));
        assertThat(instrumenter.misfit()).isNotNull();
    }
}
