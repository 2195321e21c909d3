package io.jdbcstat.probe;

import java.sql.BatchUpdateException;
import org.jspecify.annotations.Nullable;

/** The counts that the application received from a batch, as its result or in its exception. */
record UpdateCounts(@Nullable Object array) {
    static UpdateCounts of(@Nullable Object returned, @Nullable Throwable failure) {
        return new UpdateCounts(
                failure instanceof BatchUpdateException partial ? partial.getLargeUpdateCounts() : returned);
    }

    int length() {
        return array instanceof int[] small ? small.length : array instanceof long[] large ? large.length : 0;
    }

    /** 0 for {@code SUCCESS_NO_INFO}, {@code EXECUTE_FAILED} and entries that did not run. */
    long rows(int entry) {
        if (entry >= length()) {
            return 0;
        }
        return Math.max(
                0, array instanceof int[] small ? small[entry] : array instanceof long[] large ? large[entry] : 0);
    }

    long sumFrom(int firstEntry) {
        long sum = 0;
        for (int entry = firstEntry; entry < length(); entry++) {
            sum += rows(entry);
        }
        return sum;
    }
}
