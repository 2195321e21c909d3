package club;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Reader {
    @Id
    Long id;

    String email;
    String nickname;
    long card;
}
