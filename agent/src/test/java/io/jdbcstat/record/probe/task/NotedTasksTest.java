package io.jdbcstat.record.probe.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NotedTasksTest {
    private final NotedTasks notes = new NotedTasks();
    private final Request first = request();
    private final Request second = request();
    private final Object task = new Object();

    private static Request request() {
        return new Request(Endpoint.OTHER, false, 0);
    }

    private boolean add(Object key, Request request) {
        return notes.add(key, new Note(key, Note.Kind.TASK, request, 0));
    }

    private List<Note> sweep(long now) {
        return IntStream.range(0, NotedTasks.SWEEPS)
                .boxed()
                .flatMap(i -> notes.sweep(now).stream())
                .toList();
    }

    @Test
    void oneObjectRunsForItsRequestsInTheirOrder() {
        List.of(first, first, second, first).forEach(request -> add(task, request));
        assertThat(IntStream.range(0, 4).mapToObj(i -> notes.forRun(task).request))
                .containsExactly(first, first, second, first);
        assertThat(notes.forRun(task)).isNull();
    }

    @Test
    void aRejectionTakesBackTheLatest() {
        add(task, first);
        add(task, second);
        assertThat(notes.withdraw(task).request).isSameAs(second);
        assertThat(notes.forRun(task).request).isSameAs(first);
    }

    @Test
    void aCoroutinesNoteLastsUntilItIsWithdrawn() {
        Note note = new Note(task, Note.Kind.COROUTINE, first, 0);
        notes.add(task, note);
        assertThat(List.of(notes.forRun(task), notes.forRun(task), notes.withdraw(task)))
                .containsOnly(note);
        assertThat(notes.forRun(task)).isNull();
    }

    @Test
    void aFullTableRefusesAndHasRoomAgainOnceItsTasksHaveRun() {
        List<Object> tasks = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            for (Object next = new Object(); add(next, first); next = new Object()) {
                tasks.add(next);
            }
            assertThat(tasks).hasSizeBetween(NotedTasks.MAX_SHARING, NotedTasks.MAX_SHARING + NotedTasks.BUCKETS);
            assertThat(tasks).allMatch(each -> notes.forRun(each) != null);
            tasks.clear();
        }
    }

    @Test
    void theSweepTakesWhatWasCollectedAndWhatHasLapsed() {
        Object gone = new Object();
        Note collected = new Note(gone, Note.Kind.TASK, second, 0);
        notes.add(gone, collected);
        collected.clear();
        add(task, first);
        add(task, first);

        assertThat(sweep(2 * Tasks.LAPSE_NANOS)).containsExactly(collected);
        first.nanos = 1;
        assertThat(sweep(Tasks.LAPSE_NANOS)).isEmpty();
        assertThat(sweep(2 * Tasks.LAPSE_NANOS)).map(note -> note.request).containsExactly(first, first);
        assertThat(notes.forRun(task)).isNull();
    }

    @Test
    void threadsThatShareOneObjectLoseNoNote() {
        long lost = IntStream.range(0, 200_000)
                .parallel()
                .filter(i -> !add(task, request()) || notes.forRun(task) == null)
                .count();
        assertThat(lost).isZero();
        assertThat(notes.forRun(task)).isNull();
    }
}
