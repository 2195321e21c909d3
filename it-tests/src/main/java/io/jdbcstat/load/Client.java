package io.jdbcstat.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;

/** One connection that runs a script. One thread at a time calls {@link #transact}; any may read the count. */
public final class Client implements AutoCloseable {
    private static final int MAX_DELTA = 5000;

    /** The count sits in the middle of an array, so that clients share no cache line. */
    private static final int COUNT = 16;

    private final AtomicLongArray padded = new AtomicLongArray(2 * COUNT);
    private final Connection connection;
    private final Workload workload;
    private final int firstStatement;
    private final Command[] selects;
    private final Command updateAccount;
    private final Command updateTeller;
    private final Command updateBranch;
    private final Command insertHistory;

    public Client(Connection connection, Workload workload) throws SQLException {
        this.connection = connection;
        this.workload = workload;
        connection.setAutoCommit(workload.script() == Script.SELECT_ONLY);
        Statement plain = connection.createStatement();
        firstStatement = ThreadLocalRandom.current().nextInt(workload.statements());
        selects = new Command[workload.statements()];
        for (int i = 0; i < selects.length; i++) {
            String alias = i == 0 ? "" : " AS balance_" + i;
            selects[i] = command(plain, "SELECT abalance" + alias + " FROM pgbench_accounts WHERE aid = ?");
        }
        updateAccount = command(plain, "UPDATE pgbench_accounts SET abalance = abalance + ? WHERE aid = ?");
        updateTeller = command(plain, "UPDATE pgbench_tellers SET tbalance = tbalance + ? WHERE tid = ?");
        updateBranch = command(plain, "UPDATE pgbench_branches SET bbalance = bbalance + ? WHERE bid = ?");
        insertHistory = command(
                plain,
                "INSERT INTO pgbench_history (tid, bid, aid, delta, mtime) VALUES (?, ?, ?, ?, CURRENT_TIMESTAMP)");
    }

    private Command command(Statement plain, String sql) {
        return new Command(connection, plain, workload.mode(), sql);
    }

    public void transact() throws SQLException {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long done = padded.getPlain(COUNT);
        Command select = selects[selects.length == 1 ? 0 : (int) ((firstStatement + done) % selects.length)];
        int account = 1 + random.nextInt(workload.accounts());
        if (workload.script() == Script.SELECT_ONLY) {
            select.run(account);
        } else {
            int teller = 1 + random.nextInt(Bank.TELLERS);
            int branch = 1 + random.nextInt(Bank.BRANCHES);
            int delta = random.nextInt(-MAX_DELTA, MAX_DELTA + 1);
            updateAccount.run(delta, account);
            select.run(account);
            updateTeller.run(delta, teller);
            updateBranch.run(delta, branch);
            insertHistory.run(teller, branch, account, delta);
            connection.commit();
        }
        padded.setRelease(COUNT, done + 1);
    }

    long transactions() {
        return padded.get(COUNT);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
