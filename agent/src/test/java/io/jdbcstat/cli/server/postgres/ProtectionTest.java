package io.jdbcstat.cli.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.cli.server.ServerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.Driver;

class ProtectionTest {
    @ParameterizedTest
    @CsvSource({"sslmode=verify-full", "ssl=true", "ssl"})
    void aVariableDoesNotWeakenTheUrl(String parameter) throws ServerException {
        assertThat(of(Map.of("PGSSLMODE", "disable"), parameter)).isEmpty();
    }

    @Test
    void requireVerifiesTheServerIfThereIsARootCertificate(@TempDir Path home) throws IOException, ServerException {
        Map<String, String> environment = Map.of("PGSSLMODE", "require", "HOME", home.toString());
        assertThat(of(environment, "")).isEqualTo(Map.of("sslmode", "require"));

        Path root = Files.createFile(
                Files.createDirectory(home.resolve(".postgresql")).resolve("root.crt"));

        assertThat(of(environment, "")).isEqualTo(Map.of("sslmode", "verify-ca", "sslrootcert", root.toString()));
    }

    @Test
    void theSystemsCertificatesVerifyTheHostToo() throws ServerException {
        assertThat(of(Map.of("PGSSLROOTCERT", "system"), ""))
                .containsEntry("sslmode", "verify-full")
                .containsKey("sslfactory");
    }

    @ParameterizedTest
    @CsvSource({"PGSSLCRL,a.crl", "PGSSLCRLDIR,lists", "PGSSLCERTMODE,require", "PGSSLMINPROTOCOLVERSION,TLSv1.3"})
    void aCheckThatCannotBeMadeIsRefused(String variable, String value) {
        assertThatThrownBy(() -> of(Map.of(variable, value), "")).hasMessageContaining(variable);
    }

    private static Map<String, String> of(Map<String, String> environment, String parameters) throws ServerException {
        return Protection.of(environment, Driver.parseURL("jdbc:postgresql://localhost/shop?" + parameters, null));
    }
}
