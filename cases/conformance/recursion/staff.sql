-- A tree of six people under Ann, and a route that loops between stops 8 and 9.
CREATE TABLE STAFF (ID INTEGER NOT NULL, BOSS INTEGER, NICK VARCHAR(3));
INSERT INTO STAFF VALUES (1, NULL, 'Ann'), (2, 1, 'Max'), (3, 1, 'Bo'), (4, 2, 'Ida'), (5, 3, 'Eve'), (6, 4, 'Tom');
CREATE TABLE HOP (SRC INTEGER NOT NULL, DST INTEGER NOT NULL);
INSERT INTO HOP VALUES (7, 8), (8, 9), (9, 8);
