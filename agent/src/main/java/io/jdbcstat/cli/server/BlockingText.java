package io.jdbcstat.cli.server;

import io.jdbcstat.cli.server.BlockingChain.Waiter;
import io.jdbcstat.show.text.ActivityText;
import io.jdbcstat.show.text.FrameText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Units;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.Activity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who blocks whom, and the server's view of each connection, for the terminal. */
public final class BlockingText {
    private static final String INDENT = "    ";
    private static final int MAX_INDENTS = 4;
    private static final int IDS_NAMED = 5;

    private final Page page;
    private final boolean knowsOurs;
    private final Map<Long, List<Waiter>> waitersOf;

    private BlockingText(Page page, boolean knowsOurs, BlockingChain chain) {
        this.page = page;
        this.knowsOurs = knowsOurs;
        this.waitersOf = chain.waiters().stream().collect(Collectors.groupingBy(Waiter::behind));
    }

    /** The longest chain in one line, for a header; null if nothing is blocked. */
    public static @Nullable String headline(ServerView server) {
        List<BlockingChain> chains = server.activity().chains();
        if (chains.isEmpty()) {
            return null;
        }
        Party root = chains.get(0).root();
        return chains.get(0).waiters().size() + " blocked by pid "
                + root.backend().pid() + ", " + state(root) + ": "
                + who(root, server.activity().knowsOurs());
    }

    /** Adds a section for each chain, from its root. */
    public static Page chains(Page page, ServerView server) {
        for (BlockingChain chain : server.activity().chains()) {
            Party root = chain.root();
            page.section((chain.isDeadlock() ? "Deadlock: " : "Blocked: ")
                    + Phrases.plural(chain.waiters().size(), "connection") + " behind server pid "
                    + root.backend().pid());
            new BlockingText(page, server.activity().knowsOurs(), chain).add(List.of(root), 0);
        }
        return page;
    }

    /** The table of connections, each with what the server says of it. */
    public static Page connections(Page page, List<Activity> entries, ServerView server) {
        Map<Long, Long> roots = new HashMap<>();
        for (BlockingChain chain : server.activity().chains()) {
            chain.waiters()
                    .forEach(waiter -> roots.putIfAbsent(
                            waiter.party().backend().pid(),
                            chain.root().backend().pid()));
        }
        return ActivityText.connections(page, entries, entry -> {
            Backend backend = server.activity().of(entry);
            if (backend == null || backend.state() == null) {
                return null;
            }
            Long root = roots.get(backend.pid());
            return "server: " + backend.state() + wait(backend) + (root == null ? "" : " behind pid " + root)
                    + (root == null && roots.containsValue(backend.pid())
                            ? ", blocks others as pid " + backend.pid()
                            : "");
        });
    }

    /** Adds like connections, and then those that wait for them. */
    private void add(List<Party> alike, int depth) {
        Party first = alike.get(0);
        String indent = INDENT.repeat(Math.min(depth, MAX_INDENTS));
        String inner = indent + "  ";
        page.say(indent + ids(alike) + ": " + state(first));
        page.say(inner + (alike.size() > 1 && first.ours() != null ? threads(alike) : who(first, knowsOurs)));
        Activity ours = first.ours();
        alike.stream()
                .map(Party::site)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(site ->
                        page.say(FrameText.line(inner + ActivityText.siteLabel(ours, site), site, page.width())));
        if (ours != null) {
            ActivityText.writes(ours, page.width() - inner.length()).forEach(write -> page.say(inner + write));
        }
        String query = first.query();
        if (query != null) {
            String prefix = inner + ("active".equals(first.backend().state()) ? "" : "last ran ");
            page.say(prefix + ShortSql.of(query, Math.max(1, page.width() - prefix.length())));
        }
        Map<List<?>, List<Party>> groups = new LinkedHashMap<>();
        for (Waiter waiter : waitersOf.getOrDefault(first.backend().pid(), List.of())) {
            groups.computeIfAbsent(likeness(waiter.party()), key -> new ArrayList<>())
                    .add(waiter.party());
        }
        groups.values().forEach(group -> add(group, depth + 1));
    }

    /** One that has waiters of its own stands alone. */
    private List<?> likeness(Party party) {
        Backend backend = party.backend();
        return waitersOf.containsKey(backend.pid())
                ? List.of(backend.pid())
                : Arrays.asList(
                        party.ours() == null
                                ? who(party, knowsOurs)
                                : party.ours().endpoint(),
                        party.jvm(),
                        party.query(),
                        backend.waitEvent());
    }

    private static String ids(List<Party> parties) {
        return (parties.size() == 1 ? "pid " : parties.size() + " pids ")
                + parties.stream()
                        .limit(IDS_NAMED)
                        .map(party -> Long.toString(party.backend().pid()))
                        .collect(Collectors.joining(", "))
                + (parties.size() > IDS_NAMED ? ", ..." : "");
    }

    /** The server is read a moment after the application, so a connection of ours keeps the ages of our table. */
    private static String state(Party party) {
        Backend backend = party.backend();
        Activity ours = party.ours();
        Double age = ours == null ? backend.age() : Double.valueOf(ours.age());
        Double transactionAge = ours == null ? backend.transactionAge() : ours.transactionAge();
        boolean blocked = !backend.blockedBy().isEmpty();
        return (blocked ? "running" : Objects.requireNonNullElse(backend.state(), "state unknown"))
                + (age == null ? "" : " for " + Units.duration(age))
                + wait(backend)
                + (transactionAge == null || blocked ? "" : ", transaction open for " + Units.duration(transactionAge));
    }

    /** An idle connection always waits for its client, which says nothing. */
    private static String wait(Backend backend) {
        return backend.waitEvent() != null && "active".equals(backend.state())
                ? ", waits for " + backend.waitEvent()
                : "";
    }

    private static String threads(List<Party> ours) {
        Activity first = Objects.requireNonNull(ours.get(0).ours());
        return listed("ours: " + ours.size() + " threads", ActivityText.endpoint(first), jvm(ours.get(0)));
    }

    private static String who(Party party, boolean knowsOurs) {
        Activity ours = party.ours();
        if (ours != null) {
            return listed(
                    "ours: thread " + Objects.requireNonNullElse(ours.thread(), "unknown"),
                    ActivityText.endpoint(ours),
                    jvm(party));
        }
        Backend other = party.backend();
        String facts = listed(
                other.user() == null ? null : "user " + other.user(),
                other.applicationName() == null ? null : "application " + other.applicationName(),
                other.clientAddress() == null ? null : "from " + other.clientAddress());
        return (knowsOurs ? "another client" : "a client") + (facts.isEmpty() ? "" : ": " + facts);
    }

    private static @Nullable String jvm(Party party) {
        return party.jvm() == null ? null : "in " + party.jvm();
    }

    private static String listed(@Nullable String... parts) {
        return Stream.of(parts).filter(Objects::nonNull).collect(Collectors.joining(", "));
    }
}
