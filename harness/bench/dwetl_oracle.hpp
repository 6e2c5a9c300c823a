// What two generated DWETL/i loads must come to, worked out in whole cents with no SQL.
#pragma once

#include <cstdint>

namespace plumbline::bench {

/// The arguments of FEED.LAND_VOLUME in cases/dwetl/feeds/volume.sql.
struct Volume {
  int customers;
  int products;
  int sales;
};

struct WarehouseFigures {
  std::int64_t customerVersions = 0;
  std::int64_t productVersions = 0;
  std::int64_t facts = 0;
  std::int64_t cents = 0;
  /// The sum of V_CUST_RUNNING_TOTAL's running totals.
  std::int64_t runningCents = 0;
  /// The sum over V_PRODUCT_RANK of rank times revenue.
  std::int64_t rankedCents = 0;
};

WarehouseFigures expectedFigures(const Volume& volume);

}  // namespace plumbline::bench
