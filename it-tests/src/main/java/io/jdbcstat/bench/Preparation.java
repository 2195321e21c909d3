package io.jdbcstat.bench;

import java.io.IOException;

/** Done before each turn, and not measured. These are values, so that contenders made alike are equal. */
interface Preparation {
    Preparation NONE = jvm -> {};

    void prepare(Jvm jvm) throws IOException;

    record SampleRate(String rate) implements Preparation {
        @Override
        public void prepare(Jvm jvm) throws IOException {
            jvm.setSampleRate(rate);
        }
    }
}
