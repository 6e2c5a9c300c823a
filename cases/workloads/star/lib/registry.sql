-- Mirrors SRC tables by their ROW CHANGE TIMESTAMP column, CHANGED_AT. Needs sync.sql.

CREATE SCHEMA MIRROR;

-- One row for each mirror: how it loads, how far it has got, and what its last pull did.
-- Setting WATERMARK to NULL makes the next pull a full one.
CREATE TABLE ETL.SOURCES (
  TABLE_NAME   VARCHAR(128) NOT NULL PRIMARY KEY,
  INCREMENTAL  CHAR(1) NOT NULL DEFAULT 'Y' CHECK (INCREMENTAL IN ('Y', 'N')),
  WATERMARK    TIMESTAMP,
  PULLS        INTEGER NOT NULL DEFAULT 0,
  CHANGED_ROWS INTEGER,
  DELETED_ROWS INTEGER
);

-- Takes the rows changed from the watermark up to, but not at, the fence. Only a full pull sees deletes.
CREATE PROCEDURE ETL.PULL (IN P_TABLE VARCHAR(128), IN P_SINCE TIMESTAMP, IN P_FENCE TIMESTAMP)
  LANGUAGE SQL
BEGIN ATOMIC
  DECLARE V_CHANGED, V_DELETED INTEGER DEFAULT 0;
  IF P_FENCE < P_SINCE THEN
    SIGNAL SQLSTATE '75S05' SET MESSAGE_TEXT = 'the fence is before the watermark';
  END IF;
  CALL ETL.CHECK_MAPPING('SRC', 'MIRROR', P_TABLE);
  IF P_SINCE IS NULL THEN
    CALL ETL.DELETE_MISSING(ETL.QUALIFIED('SRC', P_TABLE), 'MIRROR', P_TABLE, V_DELETED);
  END IF;
  CALL ETL.UPSERT('(SELECT * FROM ' || ETL.QUALIFIED('SRC', P_TABLE)
                    || ' WHERE CHANGED_AT < ''' || VARCHAR(P_FENCE) || ''''
                    || COALESCE(' AND CHANGED_AT >= ''' || VARCHAR(P_SINCE) || '''', '') || ')',
                  'MIRROR', P_TABLE, V_CHANGED);
  UPDATE ETL.SOURCES
     SET WATERMARK = P_FENCE, PULLS = PULLS + 1, CHANGED_ROWS = V_CHANGED, DELETED_ROWS = V_DELETED
   WHERE TABLE_NAME = P_TABLE;
END;

-- Registers each new table of MIRROR, then brings every mirror up to the fence. The caller picks a fence
-- before which all of the source's transactions have ended: a row is stamped when it is written, not
-- when it is committed, so the latest stamp seen is no safe watermark.
CREATE PROCEDURE ETL.PULL_ALL (IN P_FENCE TIMESTAMP)
  LANGUAGE SQL
BEGIN
  INSERT INTO ETL.SOURCES (TABLE_NAME)
    SELECT TABLE_NAME FROM QSYS2.SYSTABLES WHERE TABLE_SCHEMA = 'MIRROR' AND TABLE_TYPE = 'T'
    EXCEPT
    SELECT TABLE_NAME FROM ETL.SOURCES;
  FOR DUE AS
    SELECT TABLE_NAME, CASE WHEN INCREMENTAL = 'Y' THEN WATERMARK END AS SINCE FROM ETL.SOURCES ORDER BY TABLE_NAME
  DO
    IF SINCE IS DISTINCT FROM P_FENCE THEN
      CALL ETL.PULL(TABLE_NAME, SINCE, P_FENCE);
    END IF;
  END FOR;
END;
