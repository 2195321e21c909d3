package io.jdbcstat.bench.micro;

import com.sun.tools.attach.VirtualMachine;
import io.jdbcstat.bench.forked.Wrapper;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.load.LoadDriver.Connector;
import io.jdbcstat.load.Mode;
import io.jdbcstat.testbed.Project;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** One execution on a driver that does nothing: query, read the rows, close. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up methods.
public class Execution {
    /** The value of {@link Bed#attach} for no attach. */
    public static final String NO_ATTACH = "no";

    /** What the threads have in common. */
    @State(Scope.Benchmark)
    @SuppressWarnings("NullAway.Init")
    public static class Bed {
        private static final int SLOTS_IN_A_LINE = 4;

        @Param("PREPARED")
        public Mode mode;

        @Param("1")
        public int statements;

        @Param("1")
        public int rows;

        @Param("NONE")
        public Wrapper wrapper;

        @Param("NONE")
        public Rival rival;

        @Param("1")
        public double rivalRate;

        /** The settings of an agent that is attached once the driver's classes are loaded. */
        @Param(NO_ATTACH)
        public String attach;

        /** Executions on one thread before the others start: among more threads than cores, the JIT starves. */
        @Param("0")
        public int headStart;

        private final AtomicLongArray sharedLine = new AtomicLongArray(SLOTS_IN_A_LINE);
        private Connector connector;
        private SpinlockTable table;
        private int iterations;

        @Setup(Level.Trial)
        public void start() throws Exception {
            int rowsOfEach = rows;
            new StubDriver().onExecute(sql -> rowsOfEach).register();
            connector = wrapper.around(StubDriver.URL);
            table = new SpinlockTable(statements);
            if (!attach.equals(NO_ATTACH)) {
                try (Connection connection = connector.connect();
                        PreparedStatement statement = connection.prepareStatement("select 1")) {
                    statement.executeQuery().close();
                }
                VirtualMachine self = VirtualMachine.attach(
                        Long.toString(ProcessHandle.current().pid()));
                self.loadAgent(Project.agentJar().toString(), attach);
                self.detach();
            }
            if (headStart > 0) {
                Execution first = new Execution();
                first.open(this, 0);
                for (int i = 0; i < headStart; i++) {
                    first.run();
                }
            }
        }

        /** Packs the threads' objects together, as an application's are after a while: false sharing starts there. */
        @Setup(Level.Iteration)
        public void compactOnce() {
            if (++iterations == 2) {
                System.gc();
            }
        }
    }

    private Bed bed;
    private int slot;
    private Connection connection;
    private Statement plain;
    private String[] starts;
    private String[] texts;
    private PreparedStatement[] prepared;
    private int next;
    private int key;

    /** A real driver's objects escape, so the JIT must not remove the stub's. */
    public Object escaped;

    @Setup(Level.Trial)
    public void connect(Bed shared, ThreadParams thread) throws SQLException {
        open(shared, thread.getThreadIndex());
    }

    private void open(Bed shared, int thread) throws SQLException {
        bed = shared;
        slot = thread % Bed.SLOTS_IN_A_LINE;
        connection = bed.connector.connect();
        plain = connection.createStatement();
        starts = new String[bed.statements];
        texts = new String[bed.statements];
        prepared = new PreparedStatement[bed.statements];
        for (int i = 0; i < bed.statements; i++) {
            starts[i] = "SELECT abalance FROM pgbench_accounts_" + i + " WHERE aid = ";
            texts[i] = starts[i] + "?";
            prepared[i] = connection.prepareStatement(texts[i]);
        }
    }

    @Benchmark
    public int run() throws SQLException {
        next = next + 1 == texts.length ? 0 : next + 1;
        key = (key + 1) & 0xFFFFF;
        if (bed.rival == Rival.SHARED_LINE) {
            bed.sharedLine.setOpaque(slot, bed.sharedLine.getOpaque(slot) + 1);
        }
        boolean timed =
                bed.rival == Rival.SPINLOCK && ThreadLocalRandom.current().nextDouble() < bed.rivalRate;
        long start = timed ? System.nanoTime() : 0;
        int sum = execute();
        if (timed) {
            bed.table.record(next, System.nanoTime() - start, bed.rows);
        }
        return sum;
    }

    private int execute() throws SQLException {
        if (bed.mode == Mode.PREPARED) {
            return execute(prepared[next]);
        }
        if (bed.mode == Mode.EXTENDED) {
            try (PreparedStatement statement = connection.prepareStatement(texts[next])) {
                return execute(statement);
            }
        }
        String sql = starts[next] + key;
        int sum = read(plain.executeQuery(sql));
        escaped = sql;
        return sum;
    }

    private int execute(PreparedStatement statement) throws SQLException {
        statement.setInt(1, key);
        return read(statement.executeQuery());
    }

    private int read(ResultSet result) throws SQLException {
        escaped = result;
        int sum = 0;
        while (result.next()) {
            sum += result.getInt(1);
        }
        result.close();
        return sum;
    }
}
