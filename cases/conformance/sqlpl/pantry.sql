-- Four jars to read and change, and a trail for routines to leave notes in.
CREATE TABLE JAR (JARNO INTEGER NOT NULL PRIMARY KEY, FILLING VARCHAR(10) NOT NULL, GRAMS INTEGER);
INSERT INTO JAR VALUES (1, 'plum', 300), (2, 'fig', 150), (3, 'lime', NULL), (4, 'pear', 450);
CREATE TABLE TRAIL (STEPNO INTEGER, NOTE VARCHAR(60));
