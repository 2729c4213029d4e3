package org.loombench.workload.tpcc;

import java.sql.SQLException;
import org.loombench.api.sql.Flight;
import org.loombench.api.sql.Sql;

/** Stock-Level (2.8.2) in one statement. Every form leaves the planner no choice but to start from the 20 orders. */
final class StockLevelFlight {
    // The items are looked up in key order, and each only once.
    private static final String WITH_SET = """
            SELECT 1, (SELECT COUNT(*) FROM stock WHERE s_w_id = d_w_id AND s_quantity < ? AND s_i_id %s)
            FROM district WHERE d_w_id = ? AND d_id = ?""";
    private static final String RECENT_ITEMS = """
            SELECT ol_i_id FROM order_line
            WHERE ol_w_id = d_w_id AND ol_d_id = d_id AND ol_o_id >= d_next_o_id - 20 AND ol_o_id < d_next_o_id""";
    // With the district joined instead of in subqueries, MySQL reads all of its order lines.
    private static final String WITH_JOIN = """
            SELECT COUNT(*), COUNT(DISTINCT s_i_id)
            FROM order_line LEFT JOIN stock ON s_w_id = ol_w_id AND s_i_id = ol_i_id AND s_quantity < ?
            WHERE ol_w_id = ? AND ol_d_id = ?
              AND ol_o_id >= (SELECT d_next_o_id - 20 FROM district WHERE d_w_id = ? AND d_id = ?)
              AND ol_o_id < (SELECT d_next_o_id FROM district WHERE d_w_id = ? AND d_id = ?)""";

    private final Statements statements;
    private final Sql count;
    private final int districtMentions;

    StockLevelFlight(Statements statements) {
        this.statements = statements;
        if (statements.style() == Statements.Style.ARRAYS) {
            count = statements.sql(
                    "stock-level.count-array", WITH_SET.formatted("= ANY (ARRAY(" + RECENT_ITEMS + "))"));
            districtMentions = 1;
        } else if (statements.sqlite()) {
            count = statements.sql("stock-level.count-set", WITH_SET.formatted("IN (" + RECENT_ITEMS + ")"));
            districtMentions = 1;
        } else {
            count = statements.sql("stock-level.count", WITH_JOIN);
            districtMentions = 3;
        }
    }

    StockLevel.Reply run(StockLevel input) throws SQLException {
        int[] lowStock = {-1};
        Flight flight = statements.session().beginRead();
        flight.query(count, row -> lowStock[0] = row.integer(1) == 0 ? -1 : row.integer(2))
                .integer(input.threshold());
        for (int i = 0; i < districtMentions; i++) {
            flight.integer(input.warehouse()).integer(input.district());
        }
        flight.sendAndCommit();
        if (lowStock[0] < 0) {
            throw statements.missing(Statements.district(input.warehouse(), input.district()));
        }
        return new StockLevel.Reply(lowStock[0]);
    }
}
