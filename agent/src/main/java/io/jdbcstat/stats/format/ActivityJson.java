package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Incident.Party;
import io.jdbcstat.stats.Incident.Side;
import io.jdbcstat.stats.Incident.Status;
import io.jdbcstat.stats.Write;
import java.io.IOException;
import java.util.List;

/** Entries of activity, and the incidents that hold them, as JSON both ways. */
public final class ActivityJson {
    private ActivityJson() {}

    public static void write(Activity entry, JsonOutput out) throws IOException {
        out.columns(Columns.ACTIVITY, entry);
        writeLists(entry, out);
    }

    /** What an entry has beside its columns. */
    public static void writeLists(Activity entry, JsonOutput out) throws IOException {
        out.objects("writes", entry.writes(), write -> out.columns(Columns.WRITE, write));
        out.values("stack", entry.stack());
    }

    public static void write(Incident incident, JsonOutput out) throws IOException {
        out.columns(Columns.INCIDENT, incident);
        write("holders", incident.holders(), out);
        write("waiters", incident.waiters(), out);
    }

    private static void write(String name, Side side, JsonOutput out) throws IOException {
        out.objects(name, side.listed(), party -> {
            out.columns(Columns.PARTY, party);
            writeLists(party.entry(), out);
        });
    }

    static Activity activity(JsonObject entry) throws BadSnapshotException {
        return new Activity(
                entry.text("state"),
                entry.number("age"),
                entry.optionalText("db"),
                entry.optionalText("user"),
                entry.optionalId("queryid"),
                entry.optionalText("query"),
                entry.optionalText("thread"),
                entry.optionalNumber("transaction_age"),
                entry.optionalText(entry.has("pool") ? "pool" : "free_in"),
                entry.optionalNumber("held_for"),
                entry.optionalText("borrow_site"),
                entry.texts("stack"),
                entry.optionalText("endpoint"),
                entry.optionalCount("server_pid"),
                entry.optionalText("last_used_site"),
                entry.objects(
                        "writes",
                        write -> new Write(write.id("queryid"), write.text("query"), write.optionalText("call_site"))));
    }

    static Incident incident(JsonObject incident) throws BadSnapshotException {
        boolean over = incident.has("end");
        return new Incident(
                incident.id("id"),
                incident.text("kind"),
                incident.instant("start"),
                incident.instant(over ? "end" : "last_seen"),
                !over ? Status.OPEN : incident.flag("cut_short") ? Status.CUT_SHORT : Status.ENDED,
                incident.optionalText("source"),
                incident.optionalText("db"),
                incident.optionalText("pool"),
                incident.optionalText("evidence"),
                incident.count("timeouts"),
                side(incident, "holders", "holder_count"),
                side(incident, "waiters", "waiter_count"));
    }

    private static Side side(JsonObject incident, String list, String count) throws BadSnapshotException {
        List<Party> listed = incident.objects(list, party -> new Party(activity(party), party.count("count")));
        return new Side(listed, incident.count(count));
    }
}
