package library;

import org.springframework.data.repository.CrudRepository;

public interface Books extends CrudRepository<Book, Long> {
    Book findByTitle(String title);
}
