package io.jdbcstat.common.settings;

import java.math.BigDecimal;

/** Either {@code auto}, or the chance that an execution is recorded. */
public record SampleRate(boolean auto, double chance) {
    public static final SampleRate AUTO = new SampleRate(true, 1);

    /** As a user writes it. */
    @Override
    public String toString() {
        return auto ? "auto" : BigDecimal.valueOf(chance).stripTrailingZeros().toPlainString();
    }
}
