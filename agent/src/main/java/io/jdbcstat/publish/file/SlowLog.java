package io.jdbcstat.publish.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.format.SlowLogLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * {@code slow_log}. Each slow execution gets a line, or is counted in a later {@code lost} line. The file is opened for
 * each line, which the cap on the rate makes affordable, so it may be moved away or shared between JVMs.
 */
public final class SlowLog extends Exporter {
    private static final Duration INTERVAL = Duration.ofMillis(200);
    private static final long SECOND_NANOS = 1_000_000_000;

    private final Path file;
    private final Controls controls;
    private final long maxBytes;
    private final int maxPerSecond;
    private long secondStart;
    private int linesThisSecond;
    private long lost;
    private long lostInQueue;

    /** A crash or a full disk may have left half a line, which must not swallow the next. */
    private boolean mayEndMidLine = true;

    public SlowLog(Path file, Controls controls, Log log) {
        super(Option.SLOW_LOG, file, INTERVAL, log);
        this.file = file;
        this.controls = controls;
        maxBytes = (long) controls.settings().slowLogMaxMb() << 20;
        maxPerSecond = controls.settings().slowLogMaxPerSecond();
        secondStart = System.nanoTime();
    }

    @Override
    protected void begin() throws IOException {
        append("");
    }

    @Override
    protected boolean tick() throws IOException {
        return drain(System.nanoTime());
    }

    @Override
    protected void finish() throws IOException {
        try {
            // A read makes the aggregator hand over every execution that has ended.
            controls.catchUp();
        } finally {
            drain(System.nanoTime());
            reportLost(lost);
        }
    }

    /** Whether it wrote a line. */
    boolean drain(long nowNanos) throws IOException {
        List<SlowExecution> waiting = controls.takeSlowExecutions();
        long lostEarlier = lost;
        long newlyLostInQueue = controls.slowExecutionsLost() - lostInQueue;
        lostInQueue += newlyLostInQueue;
        lost += newlyLostInQueue + waiting.size();
        boolean wrote = false;
        if (nowNanos - secondStart >= SECOND_NANOS) {
            secondStart = nowNanos;
            linesThisSecond = 0;
            wrote = reportLost(lostEarlier);
        }
        for (int i = 0; i < waiting.size() && linesThisSecond < maxPerSecond; i++) {
            linesThisSecond++;
            append(SlowLogLines.execution(waiting.get(i)));
            lost--;
            wrote = true;
        }
        return wrote;
    }

    private boolean reportLost(long count) throws IOException {
        if (count > 0) {
            append(SlowLogLines.lost(Instant.now(), count));
            lost -= count;
        }
        return count > 0;
    }

    private void append(String line) throws IOException {
        byte[] bytes = line.getBytes(UTF_8);
        long size = Files.isRegularFile(file) && !WholeFile.isStream(file) ? Files.size(file) : 0;
        if (size > 0 && size + bytes.length >= maxBytes) {
            Path real = file.toRealPath();
            Files.move(real, WholeFile.beside(real, ".1"), REPLACE_EXISTING);
        } else if (size > 0 && mayEndMidLine && lastByte(size) != '\n') {
            bytes = ("\n" + line).getBytes(UTF_8);
        }
        mayEndMidLine = true;
        try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
            out.write(bytes);
        }
        mayEndMidLine = false;
    }

    private int lastByte(long size) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(size - 1);
            return in.read();
        }
    }
}
