package club;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.LocalDateTime;

@Entity
public class Reservation {
    @Id
    Long id;

    String token;
    boolean collected;
    LocalDateTime expires;
}
