package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Figure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time of calls that have not ended, lent to their rows. It is taken back before each new look, so a minute is left
 * with what was spent in it, and a call that has ended counts once.
 */
public final class Unfinished {
    /** In whole milliseconds, so that taking it back leaves no rounding error. */
    private record Loan(Row<?, ?> row, Figure figure, long ms, EndpointRow.@Nullable Part part) {
        void add(int sign) {
            row.successor().add(figure, (double) (sign * ms));
            if (part != null) {
                part.addUnfinished((double) (sign * ms));
            }
        }
    }

    private final List<Loan> loans = new ArrayList<>();

    public void takeBack() {
        for (Loan loan : loans) {
            loan.add(-1);
        }
        loans.clear();
    }

    public void lend(Row<?, ?> row, Figure figure, long ms) {
        lend(new Loan(row, figure, ms, null));
    }

    /** An execution, which is also a part of its endpoint. */
    public void lend(StatementRow statement, EndpointRow endpoint, List<String> path, long ms) {
        lend(statement, Figure.UNFINISHED_EXEC_TIME, ms);
        if (statement.key.toplevel()) {
            EndpointRow.Part part = endpoint.addStatement(statement, 0, 0, 0);
            part.noteRequest(0, path);
            lend(new Loan(endpoint, Figure.UNFINISHED_EXEC_TIME, ms, part));
        }
    }

    private void lend(Loan loan) {
        loans.add(loan);
        loan.add(1);
    }
}
