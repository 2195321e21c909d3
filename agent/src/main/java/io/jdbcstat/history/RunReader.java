package io.jdbcstat.history;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.Cut;
import io.jdbcstat.stats.analysis.IncomparableException;
import io.jdbcstat.stats.analysis.MainLines;
import io.jdbcstat.stats.analysis.PeriodSum;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.ZipException;

/** Sums a period of one run from the fewest records: the longest that lie inside it, and shorter ones for its edges. */
final class RunReader {
    private final Volume.Shelf shelf;
    private final PeriodSum sum;
    private final Consumer<String> unreadable;

    RunReader(Volume.Shelf shelf, PeriodSum sum, Consumer<String> unreadable) {
        this.shelf = shelf;
        this.sum = sum;
        this.unreadable = unreadable;
    }

    void read(Collection<Volume> volumes, Span wanted) {
        Set<Volume> withShorter = new HashSet<>();
        volumes.forEach(volume -> withShorter.add(volume.sum()));
        Set<Volume> taken = new HashSet<>();
        List<Volume> longestFirst = volumes.stream()
                .filter(volume -> volume.span().overlaps(wanted))
                .sorted(Comparator.comparing(Volume::level).thenComparing(Volume::start))
                .toList();
        for (Volume volume : longestFirst) {
            boolean fits =
                    wanted.contains(volume.span()) && sum.canUse(volume.level().step(), volume.level() != Level.MINUTE);
            if (!isInside(volume, taken) && (fits || !withShorter.contains(volume)) && read(volume, wanted)) {
                taken.add(volume);
            }
        }
    }

    private static boolean isInside(Volume volume, Set<Volume> taken) {
        Volume longer = volume.sum();
        return longer != null && (taken.contains(longer) || isInside(longer, taken));
    }

    /** False if it failed, so that shorter records can stand in for it. */
    private boolean read(Volume volume, Span wanted) {
        List<Snapshot> sums = new ArrayList<>(1);
        try (InputStream bytes = shelf.open(volume)) {
            // A sum is used only once all of its file has proved sound.
            if (Records.read(bytes, wanted, volume.level() == Level.MINUTE ? sum::add : sums::add) == 0) {
                throw new EOFException();
            }
            sums.forEach(record -> sum.add(partOf(record, volume, wanted)));
            return true;
        } catch (NoSuchFileException tidiedAway) {
            return false;
        } catch (EOFException | ZipException e) {
            unreadable.accept(volume.fileName() + ": it is damaged, or no history file");
        } catch (IOException | IncomparableException e) {
            unreadable.accept(
                    volume.fileName() + ": " + (e instanceof IOException io ? Reason.of(io) : e.getMessage()));
        }
        return false;
    }

    /** Whole, it has every row but some time too much. Its windows have the right time, but only the heaviest rows. */
    private static Snapshot partOf(Snapshot record, Volume volume, Span wanted) {
        boolean whole = volume.level() == Level.TEN_MINUTES
                || wanted.contains(record.info().span())
                || wanted.length().compareTo(volume.span().length()) >= 0;
        return whole ? record : Cut.of(MainLines.addedTo(record), wanted);
    }
}
