package io.jdbcstat.record.probe;

import java.sql.BatchUpdateException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The counts that the application received from a batch, as its result or in its exception. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record UpdateCounts(int @Nullable [] small, long @Nullable [] large) {
    static UpdateCounts of(@Nullable Object returned, @Nullable Throwable failure) {
        if (failure instanceof BatchUpdateException partial) {
            return new UpdateCounts(null, partial.getLargeUpdateCounts());
        }
        return new UpdateCounts(
                returned instanceof int[] small ? small : null, returned instanceof long[] large ? large : null);
    }

    int length() {
        return small != null ? small.length : large != null ? large.length : 0;
    }

    /** Whether the driver kept some count to itself, as when it rewrites a batch. */
    boolean hasUnknown() {
        for (int entry = 0; entry < length(); entry++) {
            if (count(entry) == Statement.SUCCESS_NO_INFO) {
                return true;
            }
        }
        return false;
    }

    long sum() {
        long sum = 0;
        for (int entry = 0; entry < length(); entry++) {
            sum += rows(entry);
        }
        return sum;
    }

    long[] toArray() {
        long[] rows = new long[length()];
        for (int entry = 0; entry < rows.length; entry++) {
            rows[entry] = rows(entry);
        }
        return rows;
    }

    /** 0 for {@code SUCCESS_NO_INFO} and {@code EXECUTE_FAILED}. */
    private long rows(int entry) {
        return Math.max(0, count(entry));
    }

    private long count(int entry) {
        return small != null ? small[entry] : large != null ? large[entry] : 0;
    }
}
