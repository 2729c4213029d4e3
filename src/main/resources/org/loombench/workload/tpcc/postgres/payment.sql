-- Payment (2.5.2). A customer id of 0 asks for the lookup by name.
-- Scans and their compilation are off for the same reasons as in New-Order.
CREATE FUNCTION tpcc_payment(w int, d int, cw int, cd int, c int, wanted_name text, amount numeric, paid timestamp)
RETURNS TABLE (
  w1 text, w2 text, w3 text, w4 text, w5 text, d1 text, d2 text, d3 text, d4 text, d5 text,
  payer int, first_name text, middle_name text, last_name text, c1 text, c2 text, c3 text, c4 text, c5 text,
  phone text, since timestamp, credit text, credit_limit numeric, discount numeric, balance numeric, shown_data text)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
  home_names text;
BEGIN
  IF c = 0 THEN
    SELECT (array_agg(c_id ORDER BY c_first COLLATE "C"))[(count(*) + 1) / 2] INTO payer
    FROM customer WHERE c_w_id = cw AND c_d_id = cd AND c_last = wanted_name;
  ELSE
    SELECT c_id INTO payer FROM customer WHERE c_w_id = cw AND c_d_id = cd AND c_id = c;
  END IF;
  IF payer IS NULL THEN
    RETURN;
  END IF;
  UPDATE district SET d_ytd = d_ytd + amount FROM warehouse WHERE d_w_id = w AND d_id = d AND w_id = w
  RETURNING w_name || '    ' || d_name, w_street_1, w_street_2, w_city, w_state, w_zip,
    d_street_1, d_street_2, d_city, d_state, d_zip
  INTO home_names, w1, w2, w3, w4, w5, d1, d2, d3, d4, d5;
  IF NOT FOUND THEN
    RETURN;
  END IF;
  UPDATE customer SET
    c_balance = c_balance - amount, c_ytd_payment = c_ytd_payment + amount, c_payment_cnt = c_payment_cnt + 1,
    c_data = CASE c_credit WHEN 'BC' THEN left(concat_ws(' ', payer, cd, cw, d, w, round(amount, 2), c_data), 500)
      ELSE c_data END
  WHERE c_w_id = cw AND c_d_id = cd AND c_id = payer
  RETURNING c_first, c_middle, c_last, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since,
    c_credit, c_credit_lim, c_discount, c_balance, CASE c_credit WHEN 'BC' THEN left(c_data, 200) ELSE '' END
  INTO first_name, middle_name, last_name, c1, c2, c3, c4, c5, phone, since,
    credit, credit_limit, discount, balance, shown_data;
  INSERT INTO history (h_c_w_id, h_c_d_id, h_c_id, h_w_id, h_d_id, h_date, h_amount, h_data)
  VALUES (cw, cd, payer, w, d, paid, amount, home_names);
  UPDATE warehouse SET w_ytd = w_ytd + amount WHERE w_id = w;
  RETURN NEXT;
END
$$
