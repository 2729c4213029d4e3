package org.loombench.api.sql;

/**
 * One SQL statement, with {@code ?} for each parameter. Make it once and reuse it: sessions cache by it.
 *
 * @param name by which a dialect overrides it, such as {@code tpcc.payment.warehouse}
 * @param text the statement, without a closing semicolon
 */
public record Sql(String name, String text) {}
