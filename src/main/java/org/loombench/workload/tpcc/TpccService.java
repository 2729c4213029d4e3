package org.loombench.workload.tpcc;

import java.util.List;
import java.util.Map;
import org.loombench.api.Check;

/**
 * TPC-C's port: whole transactions, on a database or behind HTTP. One thread uses it at a time.
 *
 * <p>Each call ends its own database transaction; after an exception the caller rolls back. Money is in cents, and a
 * tax or discount in basis points (1250 is 12.5%). Inputs refuse values outside the specification's ranges with an
 * {@link IllegalArgumentException}. One that names a row that is not there draws a {@link MissingRowException}.
 */
public interface TpccService {
    /** Enters an order, or rolls it back if one of its items does not exist. */
    NewOrder.Reply newOrder(NewOrder input) throws Exception;

    Payment.Reply payment(Payment input) throws Exception;

    OrderStatus.Reply orderStatus(OrderStatus input) throws Exception;

    /** Delivers the oldest new order of each of a warehouse's ten districts. */
    Delivery.Reply delivery(Delivery input) throws Exception;

    StockLevel.Reply stockLevel(StockLevel input) throws Exception;

    /** Lists a district's customers of one last name, by first name. There may be none. */
    CustomerLookup.Reply customers(CustomerLookup input) throws Exception;

    /** Installs what the transactions need in the loaded database. */
    void prepare() throws Exception;

    /** Runs the twelve consistency conditions. */
    List<Check> check() throws Exception;

    /** Reads the totals of orders, payments and deliveries. */
    Map<String, Long> ledger() throws Exception;
}
