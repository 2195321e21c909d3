// Where the figures come from, and what the agent lost or spent.

const jvmColumn = () => wideColumn("JVM", (item) => jvmName(item.info),
  (item) => [jvmName(item.info), " ", item.info.label != null && badge(item.info.label)]);

/** With the calls that still run, which only its statements know of. */
const executeTimeOf = (source) =>
  source.total_exec_time + sum(source.statements, (gained) => gained.toplevel ? gained[EXECUTE.unfinished] ?? 0 : 0);

function sourcesSection() {
  const allTime = sum(sources, executeTimeOf);
  const perRequest = (source) => {
    const served = source.endpoints.filter((gained) => gained.requests > 0);
    return per(sum(served, (gained) => gained.statements), sum(served, (gained) => gained.requests));
  };
  const perSecond = (amountOf) => (source) => ratio(amountOf(source), source.info.observed_ms / 1000);
  return sources.length > 0 && section("sources", "Sources",
    ["The JVMs that were merged. One with an N+1 has a low mean, but more calls and time a second. ", wholeRunMark()],
    table({
      label: "Sources",
      rows: sources,
      sortBy: "Time a second",
      columns: [
        jvmColumn(),
        timeColumn("Watched", (source) => source.info.observed_ms),
        shareColumn("Share", (source) => ratio(executeTimeOf(source), allTime), "Of all execute time",
          (share) => about(sources.every((source) => source.exact), percent(share))),
        numberColumn("Time a second", perSecond(executeTimeOf), estimatedTime, "Execute time for each second watched"),
        numberColumn("Calls", "calls", estimatedCount),
        numberColumn("Calls a second", perSecond((source) => source.calls), (rate, source) => about(source.exact, decimal(rate))),
        sources.some(perRequest) && numberColumn("Each request", perRequest, decimal, "Statements in a request, on average"),
        numberColumn("Mean", (source) => per(source.total_exec_time, source.calls), estimatedTime),
        numberColumn("p99", (source) => source.p99_exec_time || null, estimatedTime),
        numberColumn("Errors", "errors", failures),
        sources.some((source) => source.info.dropped > 0) && numberColumn("Dropped", (source) => source.info.dropped, failures),
      ],
    }));
}

/** Each JVM's part in one of a merged snapshot's statements or endpoints; `list` names which. */
function byJvm(list, isWanted, columns) {
  const rows = sources.flatMap((source) => source[list].filter(isWanted).map((gained) => ({...gained, info: source.info})));
  const allTime = sum(rows, (gained) => spentOn(EXECUTE, gained));
  return rows.length > 0 && part("By JVM",
    rows.length < sources.length && el("p.note", `It is among the costliest in ${whole(rows.length)} of ${plural(sources.length, "JVM")}.`),
    table({
      label: "By JVM",
      rows,
      sortBy: "Execute time",
      columns: [jvmColumn(), ...columns, shareColumn("Execute time", (gained) => ratio(spentOn(EXECUTE, gained), allTime), null,
        (share) => about(sources.every((source) => source.exact), percent(share)))],
    }));
}

function agentSection() {
  const folded = sum(statements.filter((row) => row.query === "<other>"), (row) => row.total_exec_time);
  return section("agent", "Agent", "Times are taken in the client, so they include the network and the JVM's pauses.",
    el("div.card.padded", facts([
      ["Version", info.agent_version],
      ["Normaliser", info.normaliser_version],
      ["JVM", sources.length === 0 && jvmName(info)],
      ["Sample rate", info.sample_rate],
      ["Track", info.track],
      ["Last reset", !isHistory() && instant(info.stats_reset)],
      ["Memory", megabytes(info.memory_bytes)],
      ["Evicted rows", info.dealloc > 0 ? `${whole(info.dealloc)}, with ${percent(ratio(folded, wholeRun.total_exec_time))} of the time` : "0"],
      ["Dropped executions", failures(info.dropped)],
      ["Agent errors", failures(info.agent_errors)],
    ])),
    table({
      label: "Drivers",
      rows: info.drivers,
      empty: "No JDBC class has been loaded.",
      columns: [
        textColumn("JDBC classes of", (driver) => driver.name),
        textColumn("Status", (driver) => driver.instrumented,
          (driver) => driver.instrumented ? badge("instrumented", "busy") : badge("skipped")),
        wideColumn("Reason", (driver) => driver.reason),
        numberColumn("Classes", "classes", count),
      ],
    }));
}
