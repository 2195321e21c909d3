package nursery;

import java.util.concurrent.CompletableFuture;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.scheduling.annotation.Async;

public interface Plants extends JpaRepository<Plant, Long> {
    @Async
    CompletableFuture<Long> countByBedId(long bed);
}
