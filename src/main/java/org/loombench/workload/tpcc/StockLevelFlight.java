package org.loombench.workload.tpcc;

import java.sql.SQLException;
import org.loombench.api.sql.Sql;

/** Stock-Level (2.8.2) in one statement. Both forms leave the planner no choice but to start from the 20 orders. */
final class StockLevelFlight {
    private static final String RECENT_LINES =
            "ol_w_id = d_w_id AND ol_d_id = d_id AND ol_o_id >= d_next_o_id - 20 AND ol_o_id < d_next_o_id";
    private static final String WITH_ARRAY = """
            SELECT 1, (SELECT COUNT(*) FROM stock WHERE s_w_id = d_w_id AND s_quantity < ?
              AND s_i_id = ANY (ARRAY(SELECT ol_i_id FROM order_line WHERE %s)))
            FROM district WHERE d_w_id = ? AND d_id = ?""";
    private static final String WITH_JOINS = """
            SELECT COUNT(*), COUNT(DISTINCT s_i_id)
            FROM district LEFT JOIN order_line ON %s
              LEFT JOIN stock ON s_w_id = d_w_id AND s_i_id = ol_i_id AND s_quantity < ?
            WHERE d_w_id = ? AND d_id = ?""";

    private final Statements statements;
    private final Sql count;

    StockLevelFlight(Statements statements) {
        this.statements = statements;
        String text = statements.style() == Statements.Style.ARRAYS ? WITH_ARRAY : WITH_JOINS;
        count = statements.sql("stock-level.count", text.replace("%s", RECENT_LINES));
    }

    StockLevel.Reply run(StockLevel input) throws SQLException {
        int[] lowStock = {-1};
        statements
                .session()
                .beginRead()
                .query(count, row -> lowStock[0] = row.integer(1) == 0 ? -1 : row.integer(2))
                .integer(input.threshold())
                .integer(input.warehouse())
                .integer(input.district())
                .sendAndCommit();
        if (lowStock[0] < 0) {
            throw statements.missing(Statements.district(input.warehouse(), input.district()));
        }
        return new StockLevel.Reply(lowStock[0]);
    }
}
