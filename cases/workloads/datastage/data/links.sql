-- Two inputs that share the keys 2 and 3.

CREATE TABLE ORDERS (K INTEGER NOT NULL PRIMARY KEY, ITEM CHAR(1));
INSERT INTO ORDERS VALUES (1, 'a'), (2, 'b'), (3, 'c');

CREATE TABLE NOTES (K INTEGER, NOTE CHAR(1));
INSERT INTO NOTES VALUES (2, 'x'), (3, 'y'), (3, 'z'), (4, 'w');
