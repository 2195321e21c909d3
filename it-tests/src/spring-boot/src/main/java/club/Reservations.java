package club;

import java.time.LocalDateTime;
import java.util.List;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;
import org.springframework.transaction.annotation.Transactional;

interface Reservations extends Repository<Reservation, Long> {
    List<Reservation> findByExpiresBefore(LocalDateTime time);

    @Modifying
    @Transactional
    @Query("update Reservation r set r.collected = true where r.token = ?1")
    int collect(String token);
}
