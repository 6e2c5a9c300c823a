-- Five pets and their visits to the vet. Both tables have NULLs, and rows that the other does not match.
CREATE TABLE PET (K INTEGER NOT NULL, KIND CHAR(3), KG INTEGER);
INSERT INTO PET VALUES (1, 'CAT', 4), (2, 'DOG', 30), (3, 'CAT', NULL), (4, NULL, 2), (5, 'DOG', 12);
CREATE TABLE VET (K INTEGER, COST INTEGER);
INSERT INTO VET VALUES (2, 80), (5, 45), (5, 15), (8, 60), (NULL, 10);
