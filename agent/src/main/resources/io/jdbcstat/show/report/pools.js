// Pools, their borrow sites, and transactions.

/** Only a connection that has come back has a time. */
const ifAny = (number, field) => (row) => row[number] > 0 ? row[field] : null;

function poolsSection() {
  const {pools} = snapshot;
  const sites = pools.flatMap((pool) => pool.borrow_sites.map((site) => ({...site, pool: pool.name})));
  return pools.length > 0 && section("pools", "Pools",
    ["Wait is the time inside getConnection; hold runs from there to close. ", wholeRunMark()],
    table({
      label: "Pools",
      rows: pools,
      sortBy: "Total wait",
      columns: [
        wideColumn("Pool", (pool) => pool.name),
        numberColumn("Borrowed", "borrowed", count, "The connections that are still out"),
        numberColumn("Borrows", "waits", estimatedCount),
        numberColumn("Total wait", "total_wait_time", estimatedTime),
        numberColumn("Wait p50", ifAny("waits", "p50_wait_time"), estimatedTime),
        numberColumn("Wait p99", ifAny("waits", "p99_wait_time"), estimatedTime),
        numberColumn("Wait max", ifAny("waits", "max_wait_time"), estimatedTime),
        numberColumn("Hold p50", ifAny("holds", "p50_hold_time"), estimatedTime),
        numberColumn("Hold p99", ifAny("holds", "p99_hold_time"), estimatedTime),
        numberColumn("Hold max", ifAny("holds", "max_hold_time"), estimatedTime),
        numberColumn("Timeouts", "timeouts", failures),
        numberColumn("Failures", "failures", failures, "Borrows that threw, timeouts included"),
      ],
    }),
    sites.length > 0 && table({
      label: "Borrow sites",
      // A leak has returned nothing, and so has no hold.
      rows: sites.sort((a, b) => b.total_hold_time - a.total_hold_time),
      sortBy: "Borrowed",
      columns: [
        wideColumn("Borrowed at", (site) => site.frame, (site) => [siteName(site), paths(site, "total_hold_time")]),
        pools.length > 1 && textColumn("Pool", (site) => site.pool),
        numberColumn("Borrowed", "borrowed", count, "The connections from this line that are still out"),
        samplesColumn(),
        numberColumn("Borrows", ifAny("borrows", "borrows"), alwaysEstimated(count)),
        numberColumn("Total hold", ifAny("borrows", "total_hold_time"), alwaysEstimated(duration)),
        numberColumn("Mean hold", (site) => per(site.total_hold_time, site.borrows), alwaysEstimated(duration)),
      ],
    }));
}

function transactionsSection() {
  const {transactions} = snapshot;
  return transactions.length > 0 && section("transactions", "Transactions",
    ["A transaction lasts from its first statement to the end of its commit or rollback. ", wholeRunMark()],
    table({
      label: "Transactions",
      rows: transactions,
      sortBy: "Transactions",
      columns: [
        wideColumn("Database", (row) => row.db),
        textColumn("User", (row) => row.user),
        numberColumn("Transactions", "transactions", estimatedCount),
        numberColumn("Statements each", (row) => ratio(row.statements, row.transactions), marked(decimal)),
        numberColumn("p50", "p50_transaction_time", estimatedTime),
        numberColumn("p99", "p99_transaction_time", estimatedTime),
        numberColumn("Max", "max_transaction_time", estimatedTime),
        numberColumn("Commits", "commits", estimatedCount),
        numberColumn("Commit p99", "p99_commit_time", estimatedTime),
        numberColumn("Rollbacks", "rollbacks", estimatedCount),
        numberColumn("Failures", "failures", failures, "Commits and rollbacks that threw"),
      ],
    }));
}
