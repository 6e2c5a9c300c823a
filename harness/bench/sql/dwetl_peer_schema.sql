-- DWETL/i for SQLite and DuckDB: no triggers, no audit, and money in whole cents.
-- Braces are filled in by dwetl_scripts.cpp.
CREATE TABLE stg_customer (cust_nk TEXT, cust_name TEXT, cust_region TEXT, cust_tier TEXT, src_batch TEXT);
CREATE TABLE stg_product (prod_nk TEXT, prod_name TEXT, prod_cat TEXT, unit_cost BIGINT, src_batch TEXT);
CREATE TABLE stg_sales (sale_nk TEXT, cust_nk TEXT, prod_nk TEXT, sale_date DATE, qty INTEGER, unit_price BIGINT,
                        src_batch TEXT);
CREATE TABLE dim_customer (cust_sk {key}, cust_nk TEXT, cust_name TEXT, cust_region TEXT, cust_tier TEXT,
                           eff_from DATE, eff_to DATE, is_current TEXT, version_no INTEGER);
CREATE TABLE dim_product (prod_sk {key}, prod_nk TEXT, prod_name TEXT, prod_cat TEXT, unit_cost BIGINT,
                          eff_from DATE, eff_to DATE, is_current TEXT, version_no INTEGER);
CREATE TABLE fact_sales (fact_sk {key}, sale_nk TEXT UNIQUE, cust_sk INTEGER, prod_sk INTEGER, sale_date DATE,
                         qty INTEGER, unit_price BIGINT, ext_amt BIGINT, load_batch TEXT);

CREATE VIEW v_cust_running_total AS
  SELECT dc.cust_nk, f.sale_nk, f.sale_date, f.ext_amt,
         SUM(f.ext_amt) OVER (PARTITION BY dc.cust_nk ORDER BY f.sale_date, f.fact_sk
                              ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS running_total
    FROM fact_sales f JOIN dim_customer dc ON dc.cust_sk = f.cust_sk;

CREATE VIEW v_product_rank AS
  SELECT dp.prod_nk, dp.prod_name, SUM(f.ext_amt) AS revenue,
         RANK() OVER (ORDER BY SUM(f.ext_amt) DESC) AS revenue_rank
    FROM fact_sales f JOIN dim_product dp ON dp.prod_sk = f.prod_sk
   GROUP BY dp.prod_nk, dp.prod_name;
