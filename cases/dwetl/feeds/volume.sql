-- Generated batches of any size, for the volume cases and the benchmark.

CREATE SCHEMA FEED;

-- Lands batch V1 (P_DAY = 1) or V2 (P_DAY = 2). In V2 every fifth customer moves, a tenth more join,
-- every tenth product costs more, and half of the sales correct the later half of V1's.
-- No customer buys twice on one date, so running totals do not depend on which sale got which key.
CREATE PROCEDURE FEED.LAND_VOLUME
    (IN P_DAY INTEGER, IN P_CUSTOMERS INTEGER, IN P_PRODUCTS INTEGER, IN P_SALES INTEGER)
  LANGUAGE SQL
BEGIN
  DECLARE V_BATCH VARCHAR(10);
  DECLARE V_LATER INTEGER;
  DECLARE V_SKIPPED INTEGER;

  SET V_BATCH = 'V' || VARCHAR(P_DAY);
  SET V_LATER = P_DAY - 1;
  SET V_SKIPPED = V_LATER * (P_SALES / 2);

  INSERT INTO DW.STG_CUSTOMER (CUST_NK, CUST_NAME, CUST_REGION, CUST_TIER, SRC_BATCH)
    WITH N (I) AS (SELECT 1 FROM SYSIBM.SYSDUMMY1
                   UNION ALL
                   SELECT I + 1 FROM N WHERE I < P_CUSTOMERS + V_LATER * (P_CUSTOMERS / 10))
    SELECT 'C' || VARCHAR(I), 'Customer ' || VARCHAR(I),
           CASE MOD(I + CASE WHEN MOD(I, 5) = 0 THEN V_LATER ELSE 0 END, 4)
             WHEN 0 THEN 'EAST' WHEN 1 THEN 'NORTH' WHEN 2 THEN 'SOUTH' ELSE 'WEST'
           END,
           CASE WHEN MOD(I, 3) = 0 THEN 'GOLD' ELSE 'SILVER' END, V_BATCH
      FROM N;

  INSERT INTO DW.STG_PRODUCT (PROD_NK, PROD_NAME, PROD_CAT, UNIT_COST, SRC_BATCH)
    WITH N (I) AS (SELECT 1 FROM SYSIBM.SYSDUMMY1 UNION ALL SELECT I + 1 FROM N WHERE I < P_PRODUCTS)
    SELECT 'P' || VARCHAR(I), 'Product ' || VARCHAR(I), 'Category ' || VARCHAR(MOD(I, 7)),
           (100 + 25 * MOD(I, 50) + CASE WHEN MOD(I, 10) = 0 THEN 50 * V_LATER ELSE 0 END) * 0.01, V_BATCH
      FROM N;

  INSERT INTO DW.STG_SALES (SALE_NK, CUST_NK, PROD_NK, SALE_DATE, QTY, UNIT_PRICE, SRC_BATCH)
    WITH N (I) AS (SELECT V_SKIPPED + 1 FROM SYSIBM.SYSDUMMY1
                   UNION ALL
                   SELECT I + 1 FROM N WHERE I < V_SKIPPED + P_SALES)
    SELECT 'S' || VARCHAR(I),
           'C' || VARCHAR(1 + MOD(I, P_CUSTOMERS)),
           'P' || VARCHAR(1 + MOD(13 * I + I / P_CUSTOMERS, P_PRODUCTS)),
           DATE('2025-01-01') + (I / P_CUSTOMERS) DAYS,
           1 + MOD(I + P_DAY, 9),
           (100 + MOD(37 * I, 9901)) * 0.01, V_BATCH
      FROM N;
END;
