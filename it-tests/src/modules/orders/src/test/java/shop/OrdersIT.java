package shop;

import org.junit.jupiter.api.Test;

class OrdersIT {
    @Test
    void lists() throws Exception {
        Orders.load(Integer.getInteger("loads"));
    }
}
