import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.Map;

/** It runs with EclipseLink's agent, which weaves the entities. */
public final class OnEclipseLink {
    private final EntityManagerFactory plain = Persistence.createEntityManagerFactory("clinic");
    private final EntityManagerFactory batching = Persistence.createEntityManagerFactory(
            "clinic", Map.of("eclipselink.jdbc.batch-writing", "JDBC", "eclipselink.session-name", "batching"));

    public static void main(String[] arguments) throws Exception {
        Cases.createTables();
        Cases.run(new OnEclipseLink());
    }

    @Cases.Misuse("n_plus_one")
    void wovenReference() {
        try (EntityManager entities = plain.createEntityManager()) {
            for (Clinic.Pet pet : entities.createQuery("select p from Pet p", Clinic.Pet.class).getResultList()) {
                pet.getOwner(); // here
            }
        }
    }

    @Cases.Cure
    void joinFetch() {
        try (EntityManager entities = plain.createEntityManager()) {
            entities.createQuery("select p from Pet p join fetch p.owner", Clinic.Pet.class)
                    .getResultList()
                    .forEach(Clinic.Pet::getOwner);
        }
    }

    @Cases.Misuse("n_plus_one")
    void lazyCollection() {
        try (EntityManager entities = plain.createEntityManager()) {
            for (Clinic.Pet pet : entities.createQuery("select p from Pet p", Clinic.Pet.class).getResultList()) {
                pet.getVisits().size(); // here
            }
        }
    }

    @Cases.Cure
    void batchReadingByLists() {
        try (EntityManager entities = plain.createEntityManager()) {
            entities.createQuery("select p from Pet p", Clinic.Pet.class)
                    .setHint("eclipselink.batch", "p.visits")
                    .setHint("eclipselink.batch.type", "IN")
                    .setHint("eclipselink.batch.size", 10)
                    .getResultList()
                    .forEach(pet -> pet.getVisits().size());
        }
    }

    @Cases.Misuse("n_plus_one")
    void findForEachKey() {
        try (EntityManager entities = plain.createEntityManager()) {
            for (long id : Cases.ids(1, 10)) {
                entities.find(Clinic.Owner.class, id); // here
            }
        }
    }

    @Cases.Cure
    void listsOfKeys() {
        try (EntityManager entities = plain.createEntityManager()) {
            for (long first = 1; first < 60; first += 5) {
                entities.createQuery("select o from Owner o where o.id in :ids")
                        .setParameter("ids", Cases.ids(first, first + 4))
                        .getResultList();
            }
        }
    }

    @Cases.Misuse("unbatched_writes")
    void insertsOneByOne() {
        try (EntityManager entities = plain.createEntityManager()) {
            entities.getTransaction().begin();
            Cases.ids(1, 30).forEach(id -> entities.persist(new Clinic.Note()));
            entities.getTransaction().commit(); // here
        }
    }

    @Cases.Cure
    void batchWriting() {
        try (EntityManager entities = batching.createEntityManager()) {
            entities.getTransaction().begin();
            Cases.ids(1, 30).forEach(id -> entities.persist(new Clinic.Note()));
            entities.getTransaction().commit();
        }
    }
}
