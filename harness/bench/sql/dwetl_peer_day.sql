-- One day for SQLite and DuckDB: the batch of cases/dwetl/feeds/volume.sql, then the natural build's load.
-- Braces are filled in by dwetl_scripts.cpp.
DELETE FROM stg_customer;
DELETE FROM stg_product;
DELETE FROM stg_sales;

INSERT INTO stg_customer
  SELECT 'C' || i, 'Customer ' || i,
         CASE (i + CASE WHEN i % 5 = 0 THEN {day} - 1 ELSE 0 END) % 4
           WHEN 0 THEN 'EAST' WHEN 1 THEN 'NORTH' WHEN 2 THEN 'SOUTH' ELSE 'WEST'
         END,
         CASE WHEN i % 3 = 0 THEN 'GOLD' ELSE 'SILVER' END, 'V{day}'
    FROM ({customer_numbers});

INSERT INTO stg_product
  SELECT 'P' || i, 'Product ' || i, 'Category ' || (i % 7),
         100 + 25 * (i % 50) + CASE WHEN i % 10 = 0 THEN 50 * ({day} - 1) ELSE 0 END, 'V{day}'
    FROM ({product_numbers});

INSERT INTO stg_sales
  SELECT 'S' || i, 'C' || (1 + i % {customers}), 'P' || (1 + (13 * i + {round}) % {products}), {sale_date},
         1 + (i + {day}) % 9, 100 + 37 * i % 9901, 'V{day}'
    FROM ({sale_numbers});

UPDATE dim_customer AS d SET eff_to = '{eve}', is_current = 'N'
 WHERE d.is_current = 'Y'
   AND EXISTS (SELECT 1 FROM stg_customer s
                WHERE s.src_batch = 'V{day}' AND s.cust_nk = d.cust_nk
                  AND (s.cust_name <> d.cust_name OR s.cust_region <> d.cust_region OR s.cust_tier <> d.cust_tier));

INSERT INTO dim_customer (cust_nk, cust_name, cust_region, cust_tier, eff_from, eff_to, is_current, version_no)
  SELECT s.cust_nk, s.cust_name, s.cust_region, s.cust_tier, '2026-01-0{day}', '9999-12-31', 'Y',
         COALESCE((SELECT MAX(v.version_no) FROM dim_customer v WHERE v.cust_nk = s.cust_nk), 0) + 1
    FROM stg_customer s
   WHERE s.src_batch = 'V{day}'
     AND NOT EXISTS (SELECT 1 FROM dim_customer d WHERE d.cust_nk = s.cust_nk AND d.is_current = 'Y');

UPDATE dim_product AS d SET eff_to = '{eve}', is_current = 'N'
 WHERE d.is_current = 'Y'
   AND EXISTS (SELECT 1 FROM stg_product s
                WHERE s.src_batch = 'V{day}' AND s.prod_nk = d.prod_nk
                  AND (s.prod_name <> d.prod_name OR s.prod_cat <> d.prod_cat OR s.unit_cost <> d.unit_cost));

INSERT INTO dim_product (prod_nk, prod_name, prod_cat, unit_cost, eff_from, eff_to, is_current, version_no)
  SELECT s.prod_nk, s.prod_name, s.prod_cat, s.unit_cost, '2026-01-0{day}', '9999-12-31', 'Y',
         COALESCE((SELECT MAX(v.version_no) FROM dim_product v WHERE v.prod_nk = s.prod_nk), 0) + 1
    FROM stg_product s
   WHERE s.src_batch = 'V{day}'
     AND NOT EXISTS (SELECT 1 FROM dim_product d WHERE d.prod_nk = s.prod_nk AND d.is_current = 'Y');

INSERT INTO fact_sales (sale_nk, cust_sk, prod_sk, sale_date, qty, unit_price, ext_amt, load_batch)
  SELECT s.sale_nk, dc.cust_sk, dp.prod_sk, s.sale_date, s.qty, s.unit_price, s.qty * s.unit_price, 'V{day}'
    FROM stg_sales s
    JOIN dim_customer dc ON dc.cust_nk = s.cust_nk AND dc.is_current = 'Y'
    JOIN dim_product dp ON dp.prod_nk = s.prod_nk AND dp.is_current = 'Y'
   WHERE s.src_batch = 'V{day}'
  ON CONFLICT (sale_nk) DO UPDATE
    SET cust_sk = excluded.cust_sk, prod_sk = excluded.prod_sk, sale_date = excluded.sale_date,
        qty = excluded.qty, unit_price = excluded.unit_price, ext_amt = excluded.ext_amt,
        load_batch = excluded.load_batch;
