package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Readings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One side of a comparison, and its figures from each round. */
final class Contender {
    /** Measures once. */
    interface Turn {
        Map<Figure, Double> take() throws Exception;
    }

    final String name;
    private final Turn turn;
    private final List<Map<Figure, Double>> rounds = new ArrayList<>();

    Contender(String name, Turn turn) {
        this.name = name;
        this.turn = turn;
    }

    /** A round gives each a turn, in an order of its own, so that none always follows the same other. */
    static Form.Round interleaved(List<Contender> contenders) {
        Random random = new Random(contenders.size());
        return number -> {
            List<Contender> order = new ArrayList<>(contenders);
            Collections.shuffle(order, random);
            for (Contender contender : order) {
                contender.rounds.add(contender.turn.take());
            }
        };
    }

    Readings of(Figure figure) {
        return new Readings(rounds.stream().map(figure::in).toList());
    }

    Interval ratio(Figure figure, Contender baseline) {
        return of(figure).over(baseline.of(figure)).interval();
    }

    Readings added(Figure figure, Contender baseline) {
        return of(figure).minus(baseline.of(figure));
    }
}
