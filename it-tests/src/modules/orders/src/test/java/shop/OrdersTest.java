package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class OrdersTest {
    @Test
    void loads() throws Exception {
        assertEquals("kept", System.getProperty("shop.own"), "the user's JAVA_TOOL_OPTIONS");
        Orders.load(1);
    }
}
