package io.jdbcstat.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

public final class CaseFiles {
    private CaseFiles() {}

    /** The lines of a file of cases, without its comments. */
    public static List<String> lines(String name) throws IOException {
        try (InputStream in = CaseFiles.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }
}
