package io.jdbcstat.sql.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

final class Samples {
    private Samples() {}

    /** Statements as ORMs write them, pieces of them joined at random, and texts that are no SQL. */
    static List<String> texts() throws IOException {
        List<String> statements;
        try (InputStream in = Samples.class.getResourceAsStream("statements.txt")) {
            statements = new String(in.readAllBytes(), UTF_8).lines().toList();
        }
        List<String> texts = new ArrayList<>(statements);
        Random random = new Random(1);
        for (int i = 0; i < 1500; i++) {
            StringBuilder text = new StringBuilder();
            for (int pieces = 1 + random.nextInt(6); pieces > 0; pieces--) {
                String statement = statements.get(random.nextInt(statements.size()));
                int from = random.nextBoolean() ? 0 : random.nextInt(statement.length());
                text.append(statement, from, from + random.nextInt(statement.length() - from));
                text.append(List.of(" ", "; ", " (", ") ", ", ").get(random.nextInt(5)));
            }
            texts.add(text.toString());
        }
        texts.addAll(
                List.of("", "<other>", "(".repeat(4000), ")".repeat(4000), "(select ".repeat(500), "😀".repeat(99)));
        return texts;
    }
}
