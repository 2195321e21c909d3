package io.jdbcstat.cli.server;

import io.jdbcstat.cli.server.Consultation.Ranked;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;

/** Advice in JSON, as docs/server.md lists it. */
public final class AdviceFields {
    private AdviceFields() {}

    public static void write(JsonOutput json, Consultation consultation) throws IOException {
        json.objects("advice", consultation.advice(), ranked -> advice(json, ranked));
        json.objects("not_judged", consultation.notJudged(), skipped -> {
            json.field("queryid", skipped.statement().key().hexId());
            json.field("reason", skipped.reason());
        });
    }

    private static void advice(JsonOutput json, Ranked ranked) throws IOException {
        Advice advice = ranked.advice();
        Advice.Proof proof = advice.proof();
        json.field("kind", advice.kind().field());
        json.values(
                "queryids",
                advice.statements().stream()
                        .map(helped -> helped.key().hexId())
                        .distinct()
                        .toList());
        json.field("title", advice.title());
        json.field("message", advice.message());
        json.field("ddl", advice.ddl());
        json.field("proven", proof != null);
        json.field("cost_before", proof == null ? null : proof.costBefore());
        json.field("cost_after", proof == null ? null : proof.costAfter());
        json.field("request_time", ranked.requestTime());
        json.field("total_time", ranked.totalTime());
        json.values("endpoints", ranked.endpoints());
        json.values("call_sites", ranked.callSites());
    }
}
