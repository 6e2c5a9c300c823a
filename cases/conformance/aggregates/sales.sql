-- Six sales, with a NULL in every column but the key.
CREATE TABLE SALE (K INTEGER NOT NULL, SHOP CHAR(1), ITEM VARCHAR(6), QTY INTEGER, AMT DECIMAL(6,2));
INSERT INTO SALE VALUES
  (1, 'N', 'tea', 2, 7.50),
  (2, 'N', 'jam', 5, 12.25),
  (3, 'S', 'tea', 2, NULL),
  (4, 'S', 'tea', 9, 30.00),
  (5, 'S', NULL, NULL, 4.25),
  (6, NULL, 'rye', 1, 6.00);
