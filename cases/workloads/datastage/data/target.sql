-- A target, and an input that has one of its keys and one new key.

CREATE TABLE STOCK (K INTEGER NOT NULL PRIMARY KEY, ITEM CHAR(1) CHECK (ITEM <> '!'));
INSERT INTO STOCK VALUES (1, 'a'), (2, 'b');

CREATE TABLE ARRIVED (K INTEGER, ITEM CHAR(1));
INSERT INTO ARRIVED VALUES (2, 'x'), (3, 'y');

COMMIT;
