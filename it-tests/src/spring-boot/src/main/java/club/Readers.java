package club;

import java.util.List;
import org.springframework.data.repository.Repository;

interface Readers extends Repository<Reader, Long> {
    List<Reader> findByEmailIgnoreCase(String email);

    List<Reader> findByNicknameStartingWith(String start);
}
