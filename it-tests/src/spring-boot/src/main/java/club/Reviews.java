package club;

import java.util.List;
import org.springframework.data.repository.Repository;

interface Reviews extends Repository<Review, Long> {
    List<Review> findByReaderCard(long card);

    List<Review> findTop10ByBookIdOrderByWrittenDesc(long bookId);

    List<Review> findTop10ByOrderByLikesDesc();
}
