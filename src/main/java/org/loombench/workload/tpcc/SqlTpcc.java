package org.loombench.workload.tpcc;

import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.loombench.api.Check;
import org.loombench.api.sql.SqlSession;

/**
 * TPC-C on a SQL session.
 *
 * <p>Every transaction locks in one order, so none deadlocks under READ COMMITTED: stock by warehouse and item, then
 * the district, orders, customers by district, and last the warehouse, which is the most contended.
 */
final class SqlTpcc implements TpccService {
    private final Statements statements;
    private final Population population;
    private final InstantSource clock;
    private final @Nullable Procedures procedures;
    private final NewOrderFlights newOrder;
    private final PaymentFlights payment;
    private final @Nullable PaymentStatement paymentAtOnce;
    private final OrderStatusFlights orderStatus;
    private final DeliveryFlights delivery;
    private final StockLevelFlight stockLevel;

    SqlTpcc(SqlSession session, TpccSettings settings, InstantSource clock) {
        this.statements = new Statements(session, settings.prefix());
        this.population = settings.population();
        this.clock = clock;
        this.procedures = settings.procedures() ? new Procedures(statements) : null;
        this.newOrder = new NewOrderFlights(statements);
        this.payment = new PaymentFlights(statements);
        this.paymentAtOnce = PaymentStatement.suits(statements) ? new PaymentStatement(statements) : null;
        this.orderStatus = new OrderStatusFlights(statements);
        this.delivery = new DeliveryFlights(statements);
        this.stockLevel = new StockLevelFlight(statements);
    }

    Optional<String> refusal() {
        return procedures == null ? Optional.empty() : procedures.refusal();
    }

    @Override
    public NewOrder.Reply newOrder(NewOrder input) throws SQLException {
        return procedures == null ? newOrder.run(input, now()) : procedures.newOrder(input, now());
    }

    @Override
    public Payment.Reply payment(Payment input) throws SQLException {
        if (procedures != null) {
            return procedures.payment(input, now());
        }
        return paymentAtOnce == null ? payment.run(input, now()) : paymentAtOnce.run(input, now());
    }

    @Override
    public OrderStatus.Reply orderStatus(OrderStatus input) throws SQLException {
        return procedures == null ? orderStatus.run(input) : procedures.orderStatus(input);
    }

    @Override
    public Delivery.Reply delivery(Delivery input) throws SQLException {
        return procedures == null ? delivery.run(input, now()) : procedures.delivery(input, now());
    }

    @Override
    public StockLevel.Reply stockLevel(StockLevel input) throws SQLException {
        return stockLevel.run(input);
    }

    @Override
    public CustomerLookup.Reply customers(CustomerLookup input) throws SQLException {
        return orderStatus.lookUp(input);
    }

    @Override
    public void prepare() throws SQLException {
        if (procedures != null) {
            procedures.install();
        }
    }

    @Override
    public List<Check> check() throws SQLException {
        return new Consistency(statements, population).check();
    }

    @Override
    public Map<String, Long> ledger() throws SQLException {
        return Ledger.read(statements);
    }

    private Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }
}
