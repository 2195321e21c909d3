package io.jdbcstat.show.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameTextTest {
    @Test
    void framesInASentenceAreBrief() {
        assertThat(
                        FrameText.briefIn(
                                ClassNames.SIMPLE,
                                "Pool a.b(c): 3 at com.shop.Cart.lambda$add$1(Cart.java:12), 1 at com.shop.Job.run(Unknown Source)."))
                .isEqualTo("Pool a.b(c): 3 at Cart.lambda$add$1:12, 1 at Job.run.");
    }

    @ParameterizedTest
    @CsvSource({
        "com.shop.web.Cart$Line.add(Cart.java:12), 50, com.shop.web.Cart$Line.add(Cart.java:12)",
        "com.shop.web.Cart$Line.add(Cart.java:12), 30, Cart$Line.add(Cart.java:12)",
        "com.shop.web.Cart$Line.add(Cart.java:12), 20, Cart$Line.add:12",
        "java.lang.Thread.sleep(Native Method), 20, Thread.sleep",
        "Bank.main(Bank.java:7), 15, Bank.main:7",
        "<other>, 3, <other>"
    })
    void aFrameLosesNoMoreThanItMust(String frame, int width, String shown) {
        assertThat(FrameText.line(ClassNames.SIMPLE, "", frame, width)).isEqualTo(shown);
    }
}
