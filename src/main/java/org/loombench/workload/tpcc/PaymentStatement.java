package org.loombench.workload.tpcc;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.loombench.api.sql.Flight;
import org.loombench.api.sql.Sql;

/**
 * Payment (2.5.2) as one statement, on PostgreSQL. Each step waits for a row of the one before. That keeps the order of
 * the locks, and nothing changes unless the customer and the district exist.
 */
final class PaymentStatement {
    private final Statements statements;
    private final Sql payById;
    private final Sql payByName;

    PaymentStatement(Statements statements) {
        this.statements = statements;
        String inDistrict = " FROM customer WHERE c_w_id = ? AND c_d_id = ? AND ";
        payById = pay("by-id", "SELECT c_id AS id" + inDistrict + "c_id = ?");
        // Bytes sort by code point, as in Namesakes, whatever the column's collation.
        payByName = pay(
                "by-name",
                "SELECT (array_agg(c_id ORDER BY convert_to(c_first, 'UTF8')))[((COUNT(*) + 1) >> 1)::int] AS id"
                        + inDistrict + "c_last = ?");
    }

    /** Another dialect with the same features may override the flights' statements, and so keeps them. */
    static boolean suits(Statements statements) {
        return statements.style() == Statements.Style.ARRAYS
                && statements.session().dialect().equals("postgres");
    }

    private Sql pay(String name, String findPayer) {
        return statements.sql("payment.pay-" + name, """
                WITH payer AS (%1$s), home AS (
                  UPDATE district SET d_ytd = d_ytd + ? FROM warehouse
                  WHERE w_id = d_w_id AND d_w_id = ? AND d_id = ? AND (SELECT id FROM payer) IS NOT NULL
                  RETURNING d_w_id, d_id, w_name || '    ' || d_name AS home_names, %2$s
                ), charged AS (
                  UPDATE customer SET c_balance = c_balance - ?, c_ytd_payment = c_ytd_payment + ?,
                    c_payment_cnt = c_payment_cnt + 1,
                    c_data = CASE c_credit WHEN 'BC' THEN SUBSTR(c_id::text || ? || c_data, 1, 500) ELSE c_data END
                  WHERE c_w_id = ? AND c_d_id = ? AND c_id = (SELECT id FROM payer, home)
                  RETURNING c_w_id, c_d_id, %3$s, CASE c_credit WHEN 'BC' THEN SUBSTR(c_data, 1, 200) ELSE '' END AS shown
                ), noted AS (
                  INSERT INTO history (h_c_w_id, h_c_d_id, h_c_id, h_w_id, h_d_id, h_date, h_amount, h_data)
                  SELECT c_w_id, c_d_id, c_id, d_w_id, d_id, ?, ?, home_names FROM home, charged
                ), paid AS (
                  UPDATE warehouse SET w_ytd = w_ytd + ? WHERE w_id = ? AND EXISTS (SELECT 1 FROM charged)
                )
                SELECT %2$s, %3$s, shown FROM home, charged""".formatted(
                        findPayer, PaymentFlights.HOME_COLUMNS, PaymentFlights.PAYER_COLUMNS));
    }

    Payment.Reply run(Payment input, Instant now) throws SQLException {
        long cents = input.amountCents();
        List<Payment.Reply> replies = new ArrayList<>(1);
        Flight flight = statements.session().beginWrite();
        flight.query(
                input.lastName() == null ? payById : payByName, row -> replies.add(PaymentFlights.reply(row, now)));
        flight.integer(input.customerWarehouse()).integer(input.customerDistrict());
        OrderStatusFlights.bindIdOrName(flight, input.customer(), input.lastName());
        flight.decimal(cents, 2).integer(input.warehouse()).integer(input.district());
        flight.decimal(cents, 2).decimal(cents, 2).text(PaymentFlights.noteAfterId(input));
        flight.integer(input.customerWarehouse()).integer(input.customerDistrict());
        flight.timestamp(now.toEpochMilli()).decimal(cents, 2);
        flight.decimal(cents, 2).integer(input.warehouse()).sendAndCommit();
        if (replies.isEmpty()) {
            throw statements.missing(PaymentFlights.describeEither(input));
        }
        return replies.getFirst();
    }
}
