package io.jdbcstat.it.drivers;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.util.logging.LogManager;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;

/** A {@link Scenario} that saves five entities whose ids the database makes. */
final class HibernateInsert {
    @Entity(name = "note")
    static class Note {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        String text = "hello";
    }

    private HibernateInsert() {}

    static void run(String url, Ledger ledger) {
        // Its lines bear the time.
        LogManager.getLogManager().reset();
        try (SessionFactory sessions = new Configuration()
                .addAnnotatedClass(Note.class)
                .setProperty("hibernate.connection.url", url)
                .setProperty("hibernate.hbm2ddl.auto", "create-only")
                .buildSessionFactory()) {
            Note last = null;
            for (int i = 0; i < 5; i++) {
                Note note = new Note();
                sessions.inTransaction(session -> session.persist(note));
                last = note;
            }
            System.out.println("last id=" + last.id);
        }
    }
}
