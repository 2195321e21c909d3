package club;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.LocalDateTime;

@Entity
public class Review {
    @Id
    Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Reader reader;

    long bookId;
    int likes;
    LocalDateTime written;
}
