package org.loombench.workload;

import java.sql.SQLException;
import java.util.Optional;

class TpccSuiteTest extends WorkloadSuite {
    @Override
    protected String config() {
        return """
                workload: tpcc
                scale: 1
                options: {shrink: 100}
                terminals: 3
                operations: 100
                mix: {NewOrder: 1, Payment: 1, OrderStatus: 1, Delivery: 1, StockLevel: 1}
                """;
    }

    @Override
    protected void corrupt(Bench bench, Backend backend) throws SQLException {
        bench.execute("UPDATE district SET d_next_o_id = d_next_o_id + 1 WHERE d_id = 3");
    }

    @Override
    protected Optional<String> ownTable() {
        return Optional.of("order_line");
    }
}
