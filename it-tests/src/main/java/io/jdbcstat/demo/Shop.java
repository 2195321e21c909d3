package io.jdbcstat.demo;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;

/**
 * A small shop that knows nothing of the agent. Six of its methods misuse JDBC, and say so; the rest are well written.
 * The one argument is how many seconds it stays open; without it, it runs until it is stopped.
 */
public final class Shop {
    private static final Duration LEAST_TRADE = Duration.ofMillis(500);
    private static final Duration BEFORE_FIRST_COUNT = Duration.ofSeconds(2);
    private static final Duration FIRST_COUNT = Duration.ofMillis(3500);
    private static final Duration FULL_COUNT = Duration.ofSeconds(20);
    private static final Duration BETWEEN_FULL_COUNTS = Duration.ofMinutes(10);

    private final Catalogue catalogue;
    private final Checkout checkout;
    private final Accounts accounts;
    private final BackOffice backOffice;
    private final Instant closingTime;
    private final ExecutorService helpers = Executors.newFixedThreadPool(2);

    private Shop(DataSource database, Instant closingTime) {
        this.catalogue = new Catalogue(database);
        this.checkout = new Checkout(database);
        this.accounts = new Accounts(database);
        this.backOffice = new BackOffice(database);
        this.closingTime = closingTime;
    }

    public static void main(String[] arguments) throws SQLException, InterruptedException, ExecutionException {
        HikariConfig config = new HikariConfig();
        config.setPoolName("shop");
        config.setJdbcUrl("jdbc:h2:mem:shop;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=60000");
        config.setUsername("shop");
        config.setMaximumPoolSize(4);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            Schema.create(pool);
            Instant closingTime =
                    arguments.length == 0 ? Instant.MAX : Instant.now().plusSeconds(Long.parseLong(arguments[0]));
            new Shop(pool, closingTime).trade();
        }
    }

    private void trade() throws InterruptedException, ExecutionException {
        List<Callable<Void>> staff = List.of(
                every(Duration.ofMillis(2), "browse", this::browse),
                every(Duration.ofMillis(30), "buy-1", this::buy),
                every(Duration.ofMillis(30), "buy-2", this::buy),
                every(Duration.ofMillis(30), "buy-3", this::buy),
                every(Duration.ofMillis(50), "account", random -> accounts.orderHistory(regular(random))),
                every(Duration.ofSeconds(1), "refund", random -> accounts.refund(regular(random))),
                every(Duration.ofMillis(400), "back-office", random -> runBackOffice()),
                this::countStock);
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Void> shift : threads.invokeAll(staff)) {
                shift.get();
            }
        } finally {
            threads.shutdown();
            helpers.shutdown();
        }
    }

    private void browse(Random random) throws SQLException {
        catalogue.product(random.nextInt(Schema.PRODUCTS));
        if (random.nextInt(4) == 0) {
            catalogue.cheaperThan(random.nextInt(Schema.CATEGORIES), 500 + random.nextInt(9000));
        }
    }

    private void buy(Random random) throws SQLException {
        int customer = Schema.REGULARS + random.nextInt(Schema.CUSTOMERS - Schema.REGULARS);
        checkout.placeOrder(
                customer, random.ints(0, Schema.PRODUCTS).distinct().limit(3).toArray());
        if (random.nextInt(5) == 0) {
            checkout.redeemCoupon(random.nextInt(100));
        }
    }

    /** The two reports run on other threads meanwhile. Their SQL is this request's all the same. */
    private void runBackOffice() throws SQLException, InterruptedException, ExecutionException {
        Future<?> prices = helpers.submit(backOffice::exportPrices);
        Future<?> bestSellers = helpers.submit(backOffice::bestSellers);
        backOffice.restock();
        prices.get();
        bestSellers.get();
        backOffice.forgetOldOrders();
    }

    /** A short count soon after opening, so that even a brief run has its stall, and a full one every ten minutes of the clock. */
    private Void countStock() throws SQLException, InterruptedException {
        Thread.currentThread().setName("shop-stock");
        Thread.sleep(BEFORE_FIRST_COUNT.toMillis());
        backOffice.takeStock(FIRST_COUNT);
        while (true) {
            long wait = BETWEEN_FULL_COUNTS.toMillis() - System.currentTimeMillis() % BETWEEN_FULL_COUNTS.toMillis();
            if (Instant.now().plusMillis(wait).isAfter(closingTime)) {
                return null;
            }
            Thread.sleep(wait);
            backOffice.takeStock(FULL_COUNT);
        }
    }

    private static int regular(Random random) {
        return random.nextInt(Schema.REGULARS);
    }

    private Callable<Void> every(Duration pause, String name, Task task) {
        return () -> {
            Thread.currentThread().setName("shop-" + name);
            Random random = new Random(name.hashCode());
            // A slow machine stays open longer, until each fault has had its chance to show.
            long leastRounds = LEAST_TRADE.dividedBy(pause);
            do {
                task.run(random);
                Thread.sleep(pause.toMillis());
            } while (--leastRounds > 0 || Instant.now().isBefore(closingTime));
            return null;
        };
    }

    private interface Task {
        void run(Random random) throws SQLException, InterruptedException, ExecutionException;
    }
}
