-- A small table with a key, a default and a null.
CREATE TABLE TREE (TREENO INTEGER NOT NULL PRIMARY KEY, FRUIT VARCHAR(8) DEFAULT 'apple', KG DECIMAL(5,1));
INSERT INTO TREE VALUES (1, 'apple', 40.5), (2, 'pear', 12.0), (3, 'apple', NULL);
