-- Six scores in two teams, with one tie and one NULL.
CREATE TABLE SCORES (K INTEGER NOT NULL, TEAM CHAR(1), PTS INTEGER);
INSERT INTO SCORES VALUES (1, 'A', 10), (2, 'A', 30), (3, 'A', 30), (4, 'B', NULL), (5, 'B', 20), (6, 'B', 50);
