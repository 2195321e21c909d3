package library;

import java.util.List;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

public interface Loans extends CrudRepository<Loan, Long> {
    List<Loan> findByMember(String member);

    @Modifying
    @Query("update Loan l set l.reminders = l.reminders + 1 where l.member = ?1")
    int countLetter(String member);

    @Modifying
    @Query("update Loan l set l.reminders = 0 where l.member = ?1")
    int renew(String member);
}
