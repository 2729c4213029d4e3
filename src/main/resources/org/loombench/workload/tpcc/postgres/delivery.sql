-- Delivery (2.7.4). Those of one warehouse take turns by locking its very first order.
CREATE FUNCTION tpcc_delivery(w int, carrier int, delivered timestamp) RETURNS TABLE (orders text)
LANGUAGE plpgsql AS $$
DECLARE
  oldest int;
  buyer int;
  total numeric;
BEGIN
  PERFORM FROM oorder WHERE o_w_id = w AND o_d_id = 1 AND o_id = 1 FOR UPDATE;
  IF NOT FOUND THEN
    RETURN;
  END IF;
  FOR d IN 1..10 LOOP
    DELETE FROM new_order
    WHERE no_w_id = w AND no_d_id = d AND no_o_id = (SELECT min(no_o_id) FROM new_order WHERE no_w_id = w AND no_d_id = d)
    RETURNING no_o_id INTO oldest;
    CONTINUE WHEN NOT FOUND;
    UPDATE oorder SET o_carrier_id = carrier WHERE o_w_id = w AND o_d_id = d AND o_id = oldest RETURNING o_c_id INTO buyer;
    WITH dated AS (
      UPDATE order_line SET ol_delivery_d = delivered WHERE ol_w_id = w AND ol_d_id = d AND ol_o_id = oldest
      RETURNING ol_amount)
    SELECT sum(ol_amount) INTO total FROM dated;
    UPDATE customer SET c_balance = c_balance + total, c_delivery_cnt = c_delivery_cnt + 1
    WHERE c_w_id = w AND c_d_id = d AND c_id = buyer;
    orders := concat(orders, concat_ws(',', d, oldest, buyer, total), chr(10));
  END LOOP;
  RETURN NEXT;
END
$$
