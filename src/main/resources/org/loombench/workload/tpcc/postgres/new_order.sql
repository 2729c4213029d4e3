-- New-Order (2.4.2). The lines come sorted by supplier and item, which is the order of their locks.
-- Under load the districts spread from one page over dozens, and a scan that was planned at first would be kept.
-- Without a key the scan remains, at a price for which the server would compile it to machine code at every call.
CREATE FUNCTION tpcc_new_order(
  w int, d int, c int, all_local int, entered timestamp, numbers int[], suppliers int[], items int[], quantities int[])
RETURNS TABLE (
  order_id int, warehouse_tax numeric, district_tax numeric, discount numeric, last_name text, credit text,
  unknown_item int, priced text)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
  line_count int := cardinality(items);
  run_start int := 1;
  written int := 0;
BEGIN
  UPDATE district SET d_next_o_id = d_next_o_id + 1 FROM warehouse, customer
  WHERE d_w_id = w AND d_id = d AND w_id = w AND c_w_id = w AND c_d_id = d AND c_id = c
  RETURNING d_next_o_id - 1, w_tax, d_tax, c_discount, c_last, c_credit
  INTO order_id, warehouse_tax, district_tax, discount, last_name, credit;
  IF NOT FOUND THEN
    RETURN;
  END IF;
  INSERT INTO oorder (o_w_id, o_d_id, o_id, o_c_id, o_ol_cnt, o_all_local, o_entry_d)
  VALUES (w, d, order_id, c, line_count, all_local, entered);
  INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (w, d, order_id);

  -- An UPDATE changes a row only once, so a repeated item starts a new run of lines.
  FOR run_end IN 1..line_count LOOP
    CONTINUE WHEN items[run_end] <> items[run_end + 1] OR suppliers[run_end] <> suppliers[run_end + 1];
    WITH taken AS (
      UPDATE stock SET
        s_quantity = s_quantity - l.quantity + CASE WHEN s_quantity - l.quantity >= 10 THEN 0 ELSE 91 END,
        s_ytd = s_ytd + l.quantity, s_order_cnt = s_order_cnt + 1, s_remote_cnt = s_remote_cnt + (l.supplier <> w)::int
      FROM unnest(
        (SELECT numbers[run_start:run_end]), (SELECT suppliers[run_start:run_end]),
        (SELECT items[run_start:run_end]), (SELECT quantities[run_start:run_end])) AS l (n, supplier, i, quantity), item
      WHERE s_w_id = l.supplier AND s_i_id = l.i AND i_id = l.i
      RETURNING l.n, l.supplier, l.i, l.quantity, s_quantity, i_price, i_name,
        CASE WHEN i_data LIKE '%ORIGINAL%' AND s_data LIKE '%ORIGINAL%' THEN 'B' ELSE 'G' END AS brand,
        CASE (SELECT d) WHEN 1 THEN s_dist_01 WHEN 2 THEN s_dist_02 WHEN 3 THEN s_dist_03 WHEN 4 THEN s_dist_04
          WHEN 5 THEN s_dist_05 WHEN 6 THEN s_dist_06 WHEN 7 THEN s_dist_07 WHEN 8 THEN s_dist_08
          WHEN 9 THEN s_dist_09 ELSE s_dist_10 END AS info
    ), inserted AS (
      INSERT INTO order_line (
        ol_w_id, ol_d_id, ol_o_id, ol_number, ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_dist_info)
      SELECT w, d, order_id, n, i, supplier, quantity, quantity * i_price, info FROM taken ORDER BY n
    )
    SELECT written + count(*),
      concat(priced, string_agg(concat_ws(',', n, s_quantity, i_price, brand, i_name) || chr(10), ''))
    INTO written, priced FROM taken;
    run_start := run_end + 1;
  END LOOP;

  IF written < line_count THEN
    unknown_item := EXISTS (SELECT FROM unnest(items) AS l (i) WHERE NOT EXISTS (SELECT FROM item WHERE i_id = l.i))::int;
    RAISE no_data_found;
  END IF;
  RETURN NEXT;
EXCEPTION WHEN no_data_found THEN
  -- All writes are rolled back (2.4.2.3), and the variables keep what the terminal shows.
  RETURN NEXT;
END
$$
