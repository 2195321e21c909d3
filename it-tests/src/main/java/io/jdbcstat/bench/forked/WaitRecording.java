package io.jdbcstat.bench.forked;

import io.jdbcstat.load.LoadDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Counts, with JFR, the times that a client's thread waited inside the agent or its positive control. */
final class WaitRecording implements AutoCloseable {
    private static final Map<String, Figure> EVENTS = Map.of(
            "jdk.JavaMonitorEnter", Figure.MONITOR_WAITS,
            "jdk.JavaMonitorWait", Figure.MONITOR_WAITS,
            "jdk.ThreadPark", Figure.PARKS,
            "jdk.ThreadSleep", Figure.PARKS);

    private final Recording recording = new Recording();

    WaitRecording() {
        for (String event : EVENTS.keySet()) {
            recording.enable(event).withThreshold(Duration.ZERO).withStackTrace();
        }
        recording.start();
    }

    /** @param logEach whether each wait goes to stderr with its stack */
    Map<Figure, Double> count(boolean logEach) throws IOException {
        recording.stop();
        Map<Figure, Double> counts = new EnumMap<>(Map.of(Figure.MONITOR_WAITS, 0.0, Figure.PARKS, 0.0));
        Path file = Files.createTempFile("jdbcstat-waits-", ".jfr");
        try {
            recording.dump(file);
            for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
                Figure kind = EVENTS.get(event.getEventType().getName());
                if (kind != null && isClientInside(event)) {
                    counts.merge(kind, 1.0, Double::sum);
                    if (logEach) {
                        System.err.println(event + " " + event.getStackTrace());
                    }
                }
            }
        } finally {
            Files.delete(file);
        }
        return counts;
    }

    /** One rule for the agent and the control: a frame of this project that is not the load driver's. */
    private static boolean isClientInside(RecordedEvent event) {
        return event.getThread() != null
                && LoadDriver.THREAD_NAME.equals(event.getThread().getJavaName())
                && event.getStackTrace() != null
                && event.getStackTrace().getFrames().stream()
                        .map(frame -> frame.getMethod().getType().getName())
                        .anyMatch(type -> type.startsWith("io.jdbcstat.") && !type.startsWith("io.jdbcstat.load."));
    }

    @Override
    public void close() {
        recording.close();
    }
}
