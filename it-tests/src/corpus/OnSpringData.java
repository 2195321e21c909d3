import jakarta.persistence.EntityManager;
import jakarta.persistence.Persistence;
import java.util.Collection;
import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;
import org.springframework.data.jpa.repository.EntityGraph;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;

public final class OnSpringData {
    public interface Owners extends JpaRepository<Clinic.Owner, Long> {
        boolean existsByName(String name);

        List<Clinic.Owner> findByNameIn(Collection<String> names);

        @EntityGraph(attributePaths = "pets")
        List<Clinic.Owner> findWithPetsBy();

        @Modifying
        @Query("update Owner set name = upper(name)")
        void shout();
    }

    public interface Visits extends JpaRepository<Clinic.Visit, Long> {
        long countByPetIdAndStateIn(long pet, Collection<String> states);

        @Query("select v.pet.id, count(v) from Visit v where v.pet.id in ?1 and v.state in ?2 group by v.pet.id")
        List<Object[]> countEach(Collection<Long> pets, Collection<String> states);

        List<Clinic.Visit> findByIdGreaterThanOrderById(long last, Limit limit);

        Slice<Clinic.Visit> findByState(String state, Pageable page);
    }

    private static final List<String> OPEN = List.of("new", "paid");

    private final EntityManager entities =
            Persistence.createEntityManagerFactory("clinic").createEntityManager();
    private final Owners owners = new JpaRepositoryFactory(entities).getRepository(Owners.class);
    private final Visits visits = new JpaRepositoryFactory(entities).getRepository(Visits.class);

    public static void main(String[] arguments) throws Exception {
        Cases.createTables();
        Cases.run(new OnSpringData());
    }

    @Cases.Misuse("n_plus_one")
    void findAllThenEachCollection() {
        entities.clear();
        for (Clinic.Owner owner : owners.findAll()) {
            owner.getPets().size(); // here
        }
    }

    @Cases.Cure
    void entityGraph() {
        entities.clear();
        owners.findWithPetsBy().forEach(owner -> owner.getPets().size());
    }

    @Cases.Misuse("n_plus_one")
    void countWithAFixedList() {
        for (long pet : Cases.ids(1, 40)) {
            visits.countByPetIdAndStateIn(pet, OPEN); // here
        }
    }

    @Cases.Cure
    void countsInChunks() {
        for (long first = 1; first < 180; first += 15) {
            visits.countEach(Cases.ids(first, first + 14), OPEN);
        }
    }

    @Cases.Misuse("n_plus_one")
    void existsForEachName() {
        for (long id : Cases.ids(1, 25)) {
            owners.existsByName("owner " + id); // here
        }
    }

    @Cases.Cure
    void namesInChunksThatFindNothing() {
        for (long chunk : Cases.ids(1, 12)) {
            owners.findByNameIn(Cases.ids(1, 100).stream().map(id -> chunk + "/" + id).toList());
        }
    }

    @Cases.Misuse("unbatched_writes")
    void saveAndFlushEach() {
        entities.getTransaction().begin();
        for (Clinic.Owner owner : owners.findAll()) {
            owner.setName("renamed");
            owners.saveAndFlush(owner); // here
        }
        entities.getTransaction().rollback();
    }

    @Cases.Cure
    void oneUpdate() {
        entities.getTransaction().begin();
        owners.shout();
        entities.getTransaction().rollback();
    }

    @Cases.Misuse("n_plus_one")
    void findByIdInsideEachPage() {
        entities.clear();
        for (int page = 0; page < 12; page++) {
            for (Clinic.Visit visit : visits.findByState("paid", PageRequest.of(page, 5))) {
                owners.findById(visit.id); // here
            }
        }
    }

    @Cases.Cure
    void pagesByKeyWithOneLookUpEach() {
        for (long last = 0; last < 1080; last += 60) {
            owners.findAllById(visits.findByIdGreaterThanOrderById(last, Limit.of(60)).stream()
                    .map(visit -> visit.id)
                    .toList());
        }
    }

    @Cases.Misuse("n_plus_one")
    void findByIdThenItsCollection() {
        entities.clear();
        for (long id : Cases.ids(1, 20)) {
            owners.findById(id).orElseThrow().getPets().size(); // here
        }
    }

    @Cases.Cure
    void pagesThatEachCountTheTotal() {
        for (int page = 0; page < 20; page++) {
            visits.findAll(PageRequest.of(page, 50));
        }
    }
}
