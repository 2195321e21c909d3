package io.jdbcstat.cli;

import io.jdbcstat.cli.server.AdviceFields;
import io.jdbcstat.cli.server.AdviceText;
import io.jdbcstat.cli.server.Consultation;
import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.Columns;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "advise",
        description = "Say which indexes and parameter types would help the costliest statements. Nothing is created.",
        footer = {
            "  jdbcstat advise 4242 --server jdbc:postgresql://db/shop?user=monitor",
            "  jdbcstat advise 4242 --server jdbc:postgresql://db/shop --format sql"
        })
final class AdviseCommand extends BaseCommand {
    private enum AdviceFormat {
        TEXT,
        JSON,
        SQL
    }

    @Parameters(paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or sql.")
    private AdviceFormat format = AdviceFormat.TEXT;

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Mixin
    private SkipFramesOption frames = new SkipFramesOption();

    @Override
    public Integer call() throws IOException {
        Snapshot snapshot;
        ServerView view;
        try (Server server = serverOption.require("the advice")) {
            snapshot = frames.apply(Source.read(source));
            view = server.read(List.of(snapshot), Server.Part.STATEMENTS, Server.Part.ADVICE);
        }
        Consultation consultation = view.consultation();
        if (consultation == null) {
            throw new CommandException(
                    view.problems().isEmpty()
                            ? source + " has no statement yet; let the application run, and try again"
                            : view.problems().get(view.problems().size() - 1));
        }
        view.problems().forEach(problem -> Main.warn(err(), problem));
        switch (format) {
            case TEXT -> print(AdviceText.lines(consultation, width()));
            case SQL -> print(AdviceText.script(consultation));
            case JSON ->
                printJson(json -> {
                    json.object("info", snapshot.info(), info -> json.columns(Columns.INFO, info));
                    AdviceFields.write(json, consultation);
                });
        }
        return SUCCESS;
    }
}
