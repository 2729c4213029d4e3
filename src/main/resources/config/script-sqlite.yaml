# Your own SQL as a benchmark, with no Java: a small shop on a SQLite file.
workload: script
options:
  setUp:                  # runs once for each database, and again after 'load --replace'
    - DROP TABLE IF EXISTS shop_sale
    - DROP TABLE IF EXISTS shop_product
    - CREATE TABLE shop_product (id INTEGER PRIMARY KEY, cents INTEGER NOT NULL, sold INTEGER NOT NULL)
    - CREATE TABLE shop_sale (id BIGINT PRIMARY KEY, product INTEGER, quantity INTEGER, cents INTEGER, channel VARCHAR(8))
    - >-
      INSERT INTO shop_product
      WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 1000)
      SELECT id, 100 + id, 0 FROM n
  parameters:             # for every transaction; each draws its own values
    product: {type: zipfian, min: 1, max: 1000}
  transactions:
    - name: Browse
      weight: 80
      statements:
        - SELECT id, cents FROM shop_product WHERE id BETWEEN :product AND :product + 9
    - name: Buy
      weight: 20
      parameters:
        sale: {type: sequence, after: SELECT MAX(id) FROM shop_sale}
        quantity: {type: range, min: 1, max: 5}
        channel: {type: list, values: [web, app, phone]}
        price: {type: result, statement: 1, column: cents}
      statements:         # one transaction; values are bound, never pasted into the SQL
        - SELECT cents FROM shop_product WHERE id = :product
        - INSERT INTO shop_sale VALUES (:sale, :product, :quantity, :price, :channel)
        - UPDATE shop_product SET sold = sold + :quantity WHERE id = :product
  checks:
    - name: products count their sales
      query: SELECT (SELECT SUM(sold) FROM shop_product) - (SELECT COALESCE(SUM(quantity), 0) FROM shop_sale)
      expect: 0
    - name: sales have the product's price    # without 'expect', the query must return no row
      query: SELECT s.id FROM shop_sale s JOIN shop_product p ON p.id = s.product WHERE s.cents <> p.cents
database:
  url: jdbc:sqlite:shop.db
  settings:
    journal_mode: wal
    synchronous: normal
terminals: 4
warmup: 2s
duration: 10s
