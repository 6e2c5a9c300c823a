-- A target with two rows, and the table that stands for the input file.

CREATE TABLE ORDERS (ID INTEGER NOT NULL PRIMARY KEY, ITEM VARCHAR(10));
INSERT INTO ORDERS VALUES (1, 'bolt'), (2, 'nut');

CREATE TABLE ARRIVED (FIELD1 VARCHAR(20), FIELD2 VARCHAR(20));
