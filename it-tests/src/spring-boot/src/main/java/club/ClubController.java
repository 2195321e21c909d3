package club;

import java.time.LocalDateTime;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each route answers with the number of rows that it found. */
@RestController
class ClubController {
    private final Readers readers;
    private final Reviews reviews;
    private final Reservations reservations;

    ClubController(Readers readers, Reviews reviews, Reservations reservations) {
        this.readers = readers;
        this.reviews = reviews;
        this.reservations = reservations;
    }

    @GetMapping("/readers/email/{email}")
    int byEmail(@PathVariable String email) {
        return readers.findByEmailIgnoreCase(email).size();
    }

    @GetMapping("/readers/nickname/{start}")
    int byNickname(@PathVariable String start) {
        return readers.findByNicknameStartingWith(start).size();
    }

    @GetMapping("/cards/{card}/reviews")
    int reviewsOfReader(@PathVariable long card) {
        return reviews.findByReaderCard(card).size();
    }

    @GetMapping("/books/{id}/reviews")
    int latestReviews(@PathVariable long id) {
        return reviews.findTop10ByBookIdOrderByWrittenDesc(id).size();
    }

    @GetMapping("/reviews/liked")
    int mostLiked() {
        return reviews.findTop10ByOrderByLikesDesc().size();
    }

    @GetMapping("/reservations/expired/{time}")
    int expired(@PathVariable LocalDateTime time) {
        return reservations.findByExpiresBefore(time).size();
    }

    @PostMapping("/reservations/{token}")
    int collect(@PathVariable String token) {
        return reservations.collect(token);
    }
}
