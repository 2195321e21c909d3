package nursery;

import javax.persistence.Entity;
import javax.persistence.Id;

@Entity
public class Bed {
    @Id
    private Long id;

    private String name;

    protected Bed() {}

    Bed(long id, String name) {
        this.id = id;
        this.name = name;
    }

    public String getName() {
        return name;
    }
}
