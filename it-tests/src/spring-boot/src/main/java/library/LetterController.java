package library;

import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LetterController {
    private final Books books;
    private final Loans loans;

    LetterController(Books books, Loans loans) {
        this.books = books;
        this.loans = loans;
    }

    /** A fault: it waits for a mail server with the loans locked. Its last statement is a harmless select. */
    @PostMapping("/members/{member}/letters")
    @Transactional
    long write(@PathVariable String member, @RequestParam long mailMs) throws InterruptedException {
        loans.countLetter(member);
        long inStock = books.count();
        Thread.sleep(mailMs);
        return inStock;
    }

    @PostMapping("/members/{member}/renewals")
    @Transactional
    int renew(@PathVariable String member) {
        return loans.renew(member);
    }
}
