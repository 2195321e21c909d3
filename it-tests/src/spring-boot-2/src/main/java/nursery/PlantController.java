package nursery;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class PlantController {
    private final Plants plants;

    PlantController(Plants plants) {
        this.plants = plants;
    }

    /** Loads each plant's bed with a select of its own. */
    @GetMapping("/plants")
    public List<String> list() {
        List<String> beds = new ArrayList<>();
        for (Plant plant : plants.findAll()) {
            beds.add(plant.getBed().getName());
        }
        return beds;
    }

    /** Sends its one select from another thread. */
    @GetMapping("/beds/{id}/count")
    public CompletableFuture<Long> count(@PathVariable long id) {
        return plants.countByBedId(id);
    }
}
