import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class ParcelPages {
    @GetMapping("/parcels/{count}")
    public String list(@PathVariable("count") int count) {
        Parcels.findEach("page", count);
        return "";
    }
}
