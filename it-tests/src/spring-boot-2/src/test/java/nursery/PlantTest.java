package nursery;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.transaction.annotation.Transactional;

@SpringBootTest
@Transactional
class PlantTest {
    @Autowired
    PlantController controller;

    @Test
    void listsEachPlantsBed() {
        assertEquals(20, controller.list().size());
    }
}
