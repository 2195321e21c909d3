package io.jdbcstat.bench;

/** How long the experiments run. They state their durations for the quick form. */
enum Form {
    SMOKE("smoke form: the figures mean nothing", 0.1, 0),
    QUICK("quick form", 1, 1),
    FULL("full form", 2.5, 5);

    private static final int ROUNDS_FOR_AN_INTERVAL = 6;

    final String label;
    private final double stretch;
    private final int budgets;

    Form(String label, double stretch, int budgets) {
        this.label = label;
        this.stretch = stretch;
        this.budgets = budgets;
    }

    /** The length of a slice or a warm-up, or the size of a job. */
    int scale(int quick) {
        return (int) Math.max(1, quick * stretch);
    }

    /** One unit of interleaved work. */
    interface Round {
        void run(int number) throws Exception;
    }

    void repeat(double quickSeconds, Round round) throws Exception {
        repeat(ROUNDS_FOR_AN_INTERVAL, quickSeconds, round);
    }

    /** Runs the least number of rounds, and more while another fits in the time. */
    void repeat(int leastRounds, double quickSeconds, Round round) throws Exception {
        long start = System.nanoTime();
        double seconds = 0;
        int least = this == SMOKE ? 1 : leastRounds;
        for (int done = 0; done < least || seconds * (done + 1) / done < quickSeconds * budgets; done++) {
            round.run(done);
            seconds = (System.nanoTime() - start) / 1e9;
        }
    }
}
