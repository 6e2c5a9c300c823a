#include "bench/dwetl_oracle.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace plumbline::bench {

WarehouseFigures expectedFigures(const Volume& volume) {
  const auto [customers, products, sales] = volume;
  WarehouseFigures figures;
  // On the second day a fifth of the customers move, a tenth more join, and a tenth of the products change.
  figures.customerVersions = customers + customers / 5 + customers / 10;
  figures.productVersions = products + products / 10;
  figures.facts = sales + sales / 2;

  std::vector<std::int64_t> spent(static_cast<std::size_t>(customers));
  std::vector<std::int64_t> revenues(static_cast<std::size_t>(products));
  // A customer's sales come in date order here.
  for (std::int64_t sale = 1; sale <= figures.facts; ++sale) {
    const int lastLoadedOn = sale <= sales / 2 ? 1 : 2;
    const std::int64_t cents = (1 + (sale + lastLoadedOn) % 9) * (100 + 37 * sale % 9901);
    figures.cents += cents;
    figures.runningCents += spent[sale % customers] += cents;
    revenues[(13 * sale + sale / customers) % products] += cents;
  }

  std::ranges::sort(revenues, std::greater{});
  for (const std::int64_t revenue : revenues) {
    const auto ahead = std::ranges::lower_bound(revenues, revenue, std::greater{}) - revenues.begin();
    figures.rankedCents += (ahead + 1) * revenue;
  }
  return figures;
}

}  // namespace plumbline::bench
