#include "bench/dwetl_scripts.hpp"

#include <fmt/format.h>

#include "bench/engines.hpp"

namespace plumbline::bench {
namespace {

/// Ends a script with the queries that every engine answers, in cents.
Workload withReports(const std::string& script, const Volume& volume, int centsPerUnit) {
  const WarehouseFigures figures = expectedFigures(volume);
  return {script + fmt::format(R"(
            SELECT (SELECT COUNT(*) FROM DIM_CUSTOMER), COUNT(*) FROM DIM_PRODUCT;
            SELECT COUNT(*), CAST(SUM(EXT_AMT) * {0} AS BIGINT) FROM FACT_SALES;
            SELECT CAST(SUM(RUNNING_TOTAL) * {0} AS BIGINT) FROM V_CUST_RUNNING_TOTAL;
            SELECT CAST(SUM(REVENUE_RANK * REVENUE) * {0} AS BIGINT) FROM V_PRODUCT_RANK;)",
                               centsPerUnit),
          fmt::format("{}|{}\n{}|{}\n{}\n{}\n", figures.customerVersions, figures.productVersions,
                      figures.facts, figures.cents, figures.runningCents, figures.rankedCents)};
}

/// What the peers spell differently.
struct PeerDialect {
  std::string_view beforeSchema;
  std::string_view afterSchema;
  /// The type of a generated key.
  std::string_view key;
  /// A query of the numbers `i` from {0} to {1}.
  std::string_view numbers;
  std::string_view integerDivision;
  /// {} days after the first sale.
  std::string_view saleDate;
};

Workload peerWorkload(const PeerDialect& dialect, const Volume& volume) {
  using fmt::arg;
  const auto numbers = [&](int first, int last) {
    return fmt::format(fmt::runtime(dialect.numbers), first, last);
  };
  const std::string round = fmt::format("(i {} {})", dialect.integerDivision, volume.customers);
  const std::string schema = sourceFile("harness/bench/sql/dwetl_peer_schema.sql");
  const std::string oneDay = sourceFile("harness/bench/sql/dwetl_peer_day.sql");

  std::string script(dialect.beforeSchema);
  script += fmt::format(fmt::runtime(schema), arg("key", dialect.key));
  script += dialect.afterSchema;
  for (const int day : {1, 2}) {
    const int skipped = (day - 1) * (volume.sales / 2);
    script += fmt::format(
        fmt::runtime(oneDay), arg("day", day), arg("eve", day == 1 ? "2025-12-31" : "2026-01-01"),
        arg("customers", volume.customers), arg("products", volume.products), arg("round", round),
        arg("sale_date", fmt::format(fmt::runtime(dialect.saleDate), round)),
        arg("customer_numbers", numbers(1, volume.customers + (day - 1) * (volume.customers / 10))),
        arg("product_numbers", numbers(1, volume.products)),
        arg("sale_numbers", numbers(skipped + 1, skipped + volume.sales)));
  }
  return withReports(script, volume, 1);
}

}  // namespace

Workload referenceWorkload(Build build, const Volume& volume) {
  const bool shipped = build == Build::Shipped;
  const std::string_view reset = shipped ? R"(
      TRUNCATE TABLE DW.STG_CUSTOMER RESTART IDENTITY;
      TRUNCATE TABLE DW.STG_PRODUCT RESTART IDENTITY;
      TRUNCATE TABLE DW.STG_SALES RESTART IDENTITY;
      SET DW.RUN_ID = {0}; SET DW.RUN_LOAD_DATE = '2026-01-0{0}'; SET DW.RUN_BATCH_TAG = 'V{0}';)"
                                         : "CALL DW.SP_STAGE_RESET();";
  std::string script = sourceFile("cases/dwetl/app/schema.sql") +
                       sourceFile(shipped ? "cases/dwetl/app/shipped.sql" : "cases/dwetl/app/natural.sql") +
                       sourceFile("cases/dwetl/feeds/volume.sql");
  for (const int day : {1, 2}) {
    script += fmt::format(fmt::runtime(reset), day);
    script += fmt::format(
        "CALL FEED.LAND_VOLUME({0}, {1}, {2}, {3}); CALL DW.SP_RUN_ETL({0}, '2026-01-0{0}', 'V{0}');", day,
        volume.customers, volume.products, volume.sales);
  }
  Workload workload = withReports(script + "SET SCHEMA DW;", volume, 100);

  // Only we run the triggers, so only we have a running aggregate to check.
  const WarehouseFigures figures = expectedFigures(volume);
  workload.script += "SELECT ROW_COUNT, CAST(TOTAL_AMT * 100 AS BIGINT) FROM FACT_SALES_RUNAGG;";
  workload.answer += fmt::format("{}|{}\n", figures.facts, figures.cents);
  return workload;
}

Workload sqliteWorkload(const Volume& volume) {
  return peerWorkload(
      {.beforeSchema = "PRAGMA temp_store = MEMORY;\n",
       .afterSchema = R"(
                           CREATE INDEX stg_customer_nk ON stg_customer (cust_nk);
                           CREATE INDEX stg_product_nk ON stg_product (prod_nk);
                           CREATE INDEX dim_customer_nk ON dim_customer (cust_nk, is_current);
                           CREATE INDEX dim_product_nk ON dim_product (prod_nk, is_current);)",
       .key = "INTEGER PRIMARY KEY",
       .numbers = "WITH RECURSIVE n (i) AS (SELECT {0} UNION ALL SELECT i + 1 FROM n WHERE i < {1}) "
                  "SELECT i FROM n",
       .integerDivision = "/",
       .saleDate = "date(2460676.5 + {})"},  // The Julian day of 2025-01-01.
      volume);
}

Workload duckdbWorkload(const Volume& volume) {
  return peerWorkload({.beforeSchema = "SET threads = 1; CREATE SEQUENCE keys;\n",
                       .key = "INTEGER PRIMARY KEY DEFAULT nextval('keys')",
                       .numbers = "SELECT CAST(n AS INTEGER) AS i FROM generate_series({0}, {1}) AS t (n)",
                       .integerDivision = "//",
                       .saleDate = "DATE '2025-01-01' + {}"},
                      volume);
}

}  // namespace plumbline::bench
