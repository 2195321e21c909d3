package library;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataIntegrityViolationException;

/** Saves 50 books, finds each, fails to save one again, and exits. */
@SpringBootApplication
public class Library {
    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(Library.class, arguments)) {
            Books books = context.getBean(Books.class);
            long ids = 0;
            for (int i = 0; i < 50; i++) {
                books.save(new Book("volume " + i));
                ids += books.findByTitle("volume " + i).id;
            }
            System.out.println("ids=" + ids);
            try {
                books.save(new Book("volume 0"));
            } catch (DataIntegrityViolationException duplicate) {
                System.out.println("failure=" + duplicate.getMostSpecificCause().getClass());
            }
            System.out.println("books=" + books.count());
        }
    }
}
