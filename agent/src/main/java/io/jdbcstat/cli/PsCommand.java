package io.jdbcstat.cli;

import io.jdbcstat.cli.source.JvmEntry;
import io.jdbcstat.show.text.TextTable;
import picocli.CommandLine.Command;

@Command(name = "ps", description = "List your JVMs, and whether the agent runs in them.", footer = "  jdbcstat ps")
final class PsCommand extends BaseCommand {
    @Override
    public Integer call() {
        print(new TextTable<JvmEntry>()
                .left("pid", jvm -> Long.toString(jvm.pid()))
                .left("user", JvmEntry::user)
                .left("agent", jvm -> jvm.agent() == null ? null : jvm.agent() ? "yes" : "no")
                .left("main", JvmEntry::main)
                .lines(JvmEntry.list(), TextTable.ANY_WIDTH));
        return SUCCESS;
    }
}
