-- Order-Status (2.6.2). A customer id of 0 asks for the lookup by name.
CREATE FUNCTION tpcc_order_status(w int, d int, c int, wanted_name text)
RETURNS TABLE (
  order_id int, entered timestamp, carrier int, item_id int, supplier int, quantity int, amount numeric,
  delivered timestamp, customer_id int, first_name text, middle_name text, last_name text, balance numeric)
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF c = 0 THEN
    SELECT (array_agg(c_id ORDER BY c_first COLLATE "C"))[(count(*) + 1) / 2] INTO c
    FROM customer WHERE c_w_id = w AND c_d_id = d AND c_last = wanted_name;
  END IF;
  SELECT c_id, c_first, c_middle, c_last, c_balance INTO customer_id, first_name, middle_name, last_name, balance
  FROM customer WHERE c_w_id = w AND c_d_id = d AND c_id = c;
  RETURN QUERY
  SELECT o_id, o_entry_d, o_carrier_id, ol_i_id, ol_supply_w_id, ol_quantity::int, ol_amount, ol_delivery_d,
    customer_id, first_name, middle_name, last_name, balance
  FROM oorder JOIN order_line ON ol_w_id = o_w_id AND ol_d_id = o_d_id AND ol_o_id = o_id
  WHERE o_w_id = w AND o_d_id = d AND o_id = (SELECT max(o_id) FROM oorder WHERE o_w_id = w AND o_d_id = d AND o_c_id = c)
  ORDER BY ol_number;
END
$$
