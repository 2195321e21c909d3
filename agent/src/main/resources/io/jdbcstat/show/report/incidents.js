// Lock waits, exhausted pools and idle transactions: those that are kept, and those of the moment.

const incidentSpan = (incident) => spanOf(incident.start, incident.last_seen);
const duringPeriod = (incident) => period === wholeRun || overlap(incidentSpan(incident), period) > 0;
const incidentsOfPeriod = () => view.incidents.filter(duringPeriod).sort((a, b) => b.cost - a.cost);

const incidentLength = ({duration: ms, end, cut_short}) =>
  end == null ? `${duration(ms)} so far` : cut_short ? `at least ${duration(ms)}` : duration(ms);

function incidentPart(part, db) {
  return el("div.party",
    el("div.tags", el("b", part.role), stateBadge(part.state, `${whole(part.count)} ${part.state}`),
      el("span.note", `for ${part.count > 1 ? "up to " : ""}${duration(part.age)}`),
      part.endpoints.length > 0 ? part.endpoints.map(endpointLink) : el("span.note", part.threads.join(", ")),
      part.sites.map((site) => frame(site)), serverPids(part.server_pids)),
    part.steps.map((step) => stepLine({...step, db})));
}

function incidentCard(incident) {
  const unlisted = (parts, all) => all - sum(parts, (part) => part.count);
  const side = (parts, all) => [parts.map((part) => incidentPart(part, incident.db)),
    unlisted(parts, all) > 0 && el("p.note", `and ${whole(unlisted(parts, all))} more`)];
  return el("article.finding.story",
    el("header", el("h3", incident.title),
      el("span.weight", el("b", incidentLength(incident)), " from ", instant(incident.start))),
    el("p.note", [
      incident.counts,
      databases.length > 1 && incident.db,
      incident.source && "in " + incident.source,
      incident.end == null && "not over at " + instant(incident.last_seen),
      incident.cut_short && "its JVM ended, or stopped recording, after " + instant(incident.last_seen),
    ].filter(Boolean).join(" · ")),
    side(incident.waiters, incident.waiter_count),
    side(incident.holders, incident.holder_count),
    incident.caveat && el("p.note", incident.caveat));
}

function incidentsSection() {
  const FIRST_CARDS = 3;
  const incidents = incidentsOfPeriod();
  const cards = (some) => el("div.findings", some.map(incidentCard));
  const rest = incidents.slice(FIRST_CARDS);
  const folded = snapshot.incidents.filter(duringPeriod).length - incidents.length;
  return incidents.length > 0 && section("incidents", "Incidents",
    "The worst first, each at its worst moment. The holder of a lock is inferred from what the application sent.",
    cards(incidents.slice(0, FIRST_CARDS)),
    rest.length > 0 && fold(`${whole(rest.length)} more`, () => cards(rest)),
    folded > 0 && el("p.note", `Shown only as the holder of a lock: ${plural(folded, "idle transaction")}.`));
}

/** For the top of the page: what goes on now, and then what is over. */
function troubles() {
  const NAMED = 3;
  const say = (trouble) => `${trouble.title} for ${incidentLength(trouble)}${trouble.counts && ": " + trouble.counts}`;
  const now = inPeriod(info.taken_at) ? view.troubles.slice(0, NAMED) : [];
  const isNews = (incident) => incident.end != null || now.length === 0;
  const worst = incidentsOfPeriod().find(isNews);
  const kept = snapshot.incidents.filter(duringPeriod).filter(isNews).length;
  const timeouts = sum(snapshot.pools, (pool) => pool.timeouts);
  const timeout = snapshot.last_borrow_timeout;
  const said = [
    serverTroubles(),
    ...now.map((trouble) => [sectionLink("activity", say(trouble)), ". "]),
    worst && [sectionLink("incidents", plural(kept, now.length > 0 ? "earlier incident" : "incident")),
      `${kept > 1 ? ", the worst" : ""} at ${instant(worst.start)}: ${worst.title} for ${incidentLength(worst)}. `],
    timeout && inPeriod(timeout.at)
      && [sectionLink("timeout", plural(timeouts, "pool timeout")), ` in the whole run, the last at ${instant(timeout.at)}.`],
  ].filter(Boolean);
  return said.length > 0 && el("p.warning.bad", said);
}
