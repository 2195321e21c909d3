package io.jdbcstat.backport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.MalformedInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each substitute against the method that it stands for. */
class BackportTest {
    @ParameterizedTest
    @CsvSource({"0,5", "5,0", "5,3", "20000,8192", "20000,20001", "5,2147483647"})
    void readNBytes(int size, int limit) throws IOException {
        InputStream ours = new ByteArrayInputStream(new byte[size]);
        InputStream real = new ByteArrayInputStream(new byte[size]);

        assertThat(ForJava8.readNBytes(ours, limit)).isEqualTo(real.readNBytes(limit));
        assertThat(ours.available()).isEqualTo(real.available());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "-", "ab", "--", "--a-b"})
    void dropWhile(String text) {
        List<Integer> letters = text.chars().boxed().toList();

        assertThat(ForJava8.dropWhile(letters.stream(), c -> c == '-').toList())
                .isEqualTo(letters.stream().dropWhile(c -> c == '-').toList());
    }

    @Test
    void readStringRefusesMalformedText(@TempDir Path folder) throws IOException {
        assertThat(ForJava8.readString(Files.writeString(folder.resolve("good"), "café")))
                .isEqualTo("café");
        assertThatThrownBy(() -> ForJava8.readString(Files.write(folder.resolve("bad"), new byte[] {-23})))
                .isInstanceOf(MalformedInputException.class);
    }

    @Test
    void onlyALambdasClassIsHidden() {
        Runnable lambda = () -> {};

        assertThat(ForJava11.isHidden(lambda.getClass())).isTrue();
        assertThat(ForJava11.isHidden(FutureTask.class)).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProcessIsSeenAsTheJdkSeesIt() throws Exception {
        Process child = new ProcessBuilder("cat").start();
        try {
            Handle handle = Handle.of(child.pid()).orElseThrow();

            assertThat(Handle.current().pid()).isEqualTo(ProcessHandle.current().pid());
            assertThat(Handle.allProcesses()).contains(handle, Handle.current());
            assertThat(handle.info().command()).isEqualTo(child.info().command());
            assertThat(handle.info().user()).isEqualTo(child.info().user());
            assertThat(handle.info().startInstant()).isEqualTo(child.info().startInstant());

            handle.destroy();
            handle.onExit().get(1, TimeUnit.MINUTES);
            assertThat(Handle.of(child.pid())).isEmpty();
        } finally {
            child.destroyForcibly();
        }
    }
}
