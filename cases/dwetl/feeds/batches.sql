-- The manual's batches. It gives the totals and what changes; names, dates and prices are ours.

CREATE SCHEMA FEED;

-- Three customers, two products and four sales: 120 + 60 + 60 + 30 = 270.
CREATE PROCEDURE FEED.LAND_B1 ()
  LANGUAGE SQL
BEGIN
  INSERT INTO DW.STG_CUSTOMER (CUST_NK, CUST_NAME, CUST_REGION, CUST_TIER, SRC_BATCH) VALUES
    ('C001', 'Alder Tools', 'EAST', 'GOLD', 'B1'),
    ('C002', 'Birch Foods', 'WEST', 'SILVER', 'B1'),
    ('C003', 'Cedar Print', 'NORTH', 'BRONZE', 'B1');
  INSERT INTO DW.STG_PRODUCT (PROD_NK, PROD_NAME, PROD_CAT, UNIT_COST, SRC_BATCH) VALUES
    ('P001', 'Bracket', 'HARDWARE', 7.50, 'B1'),
    ('P002', 'Cable', 'ELECTRICAL', 9.25, 'B1');
  INSERT INTO DW.STG_SALES (SALE_NK, CUST_NK, PROD_NK, SALE_DATE, QTY, UNIT_PRICE, SRC_BATCH) VALUES
    ('S0001', 'C001', 'P001', '2025-12-29', 10, 12.00, 'B1'),
    ('S0002', 'C002', 'P002', '2025-12-30', 4, 15.00, 'B1'),
    ('S0003', 'C003', 'P001', '2025-12-30', 5, 12.00, 'B1'),
    ('S0004', 'C001', 'P002', '2025-12-31', 2, 15.00, 'B1');
END;

-- C001 moves west and C004 is new; S0001 is corrected from 120 to 144 and S0005 adds 36.
CREATE PROCEDURE FEED.LAND_B2 ()
  LANGUAGE SQL
BEGIN
  INSERT INTO DW.STG_CUSTOMER (CUST_NK, CUST_NAME, CUST_REGION, CUST_TIER, SRC_BATCH) VALUES
    ('C001', 'Alder Tools', 'WEST', 'GOLD', 'B2'),
    ('C002', 'Birch Foods', 'WEST', 'SILVER', 'B2'),
    ('C003', 'Cedar Print', 'NORTH', 'BRONZE', 'B2'),
    ('C004', 'Damson Hire', 'SOUTH', 'BRONZE', 'B2');
  INSERT INTO DW.STG_PRODUCT (PROD_NK, PROD_NAME, PROD_CAT, UNIT_COST, SRC_BATCH) VALUES
    ('P001', 'Bracket', 'HARDWARE', 7.50, 'B2'),
    ('P002', 'Cable', 'ELECTRICAL', 9.25, 'B2');
  INSERT INTO DW.STG_SALES (SALE_NK, CUST_NK, PROD_NK, SALE_DATE, QTY, UNIT_PRICE, SRC_BATCH) VALUES
    ('S0001', 'C001', 'P001', '2025-12-29', 12, 12.00, 'B2'),
    ('S0005', 'C004', 'P001', '2026-01-01', 3, 12.00, 'B2');
END;

-- S0005 again, unchanged, so that it has a tag of its own and can be purged alone.
CREATE PROCEDURE FEED.LAND_B3 ()
  LANGUAGE SQL
BEGIN
  INSERT INTO DW.STG_SALES (SALE_NK, CUST_NK, PROD_NK, SALE_DATE, QTY, UNIT_PRICE, SRC_BATCH) VALUES
    ('S0005', 'C004', 'P001', '2026-01-01', 3, 12.00, 'B3');
END;
