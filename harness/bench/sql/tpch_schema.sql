-- The TPC-H tables, with the same keys and indexes for both engines.
CREATE TABLE region (
  r_regionkey INTEGER NOT NULL, r_name VARCHAR(25), r_comment VARCHAR(152),
  PRIMARY KEY (r_regionkey));
CREATE TABLE nation (
  n_nationkey INTEGER NOT NULL, n_name VARCHAR(25), n_regionkey INTEGER, n_comment VARCHAR(152),
  PRIMARY KEY (n_nationkey));
CREATE TABLE part (
  p_partkey INTEGER NOT NULL, p_name VARCHAR(55), p_mfgr VARCHAR(25), p_brand VARCHAR(10),
  p_type VARCHAR(25), p_size INTEGER, p_container VARCHAR(10), p_retailprice DECIMAL(15,2),
  p_comment VARCHAR(23),
  PRIMARY KEY (p_partkey));
CREATE TABLE supplier (
  s_suppkey INTEGER NOT NULL, s_name VARCHAR(25), s_address VARCHAR(40), s_nationkey INTEGER,
  s_phone VARCHAR(15), s_acctbal DECIMAL(15,2), s_comment VARCHAR(101),
  PRIMARY KEY (s_suppkey));
CREATE TABLE partsupp (
  ps_partkey INTEGER NOT NULL, ps_suppkey INTEGER NOT NULL, ps_availqty INTEGER,
  ps_supplycost DECIMAL(15,2), ps_comment VARCHAR(199),
  PRIMARY KEY (ps_partkey, ps_suppkey));
CREATE TABLE customer (
  c_custkey INTEGER NOT NULL, c_name VARCHAR(25), c_address VARCHAR(40), c_nationkey INTEGER,
  c_phone VARCHAR(15), c_acctbal DECIMAL(15,2), c_mktsegment VARCHAR(10), c_comment VARCHAR(117),
  PRIMARY KEY (c_custkey));
CREATE TABLE orders (
  o_orderkey INTEGER NOT NULL, o_custkey INTEGER, o_orderstatus VARCHAR(1), o_totalprice DECIMAL(15,2),
  o_orderdate DATE, o_orderpriority VARCHAR(15), o_clerk VARCHAR(15), o_shippriority INTEGER,
  o_comment VARCHAR(79),
  PRIMARY KEY (o_orderkey));
CREATE TABLE lineitem (
  l_orderkey INTEGER NOT NULL, l_partkey INTEGER, l_suppkey INTEGER, l_linenumber INTEGER NOT NULL,
  l_quantity DECIMAL(15,2), l_extendedprice DECIMAL(15,2), l_discount DECIMAL(15,2), l_tax DECIMAL(15,2),
  l_returnflag VARCHAR(1), l_linestatus VARCHAR(1), l_shipdate DATE, l_commitdate DATE, l_receiptdate DATE,
  l_shipinstruct VARCHAR(25), l_shipmode VARCHAR(10), l_comment VARCHAR(44),
  PRIMARY KEY (l_orderkey, l_linenumber));

CREATE INDEX by_s_nationkey ON supplier (s_nationkey);
CREATE INDEX by_ps_suppkey ON partsupp (ps_suppkey);
CREATE INDEX by_c_nationkey ON customer (c_nationkey);
CREATE INDEX by_o_custkey ON orders (o_custkey);
CREATE INDEX by_l_partkey ON lineitem (l_partkey, l_suppkey);
CREATE INDEX by_l_suppkey ON lineitem (l_suppkey);
