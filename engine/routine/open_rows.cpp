#include "routine/open_rows.hpp"

#include <algorithm>

namespace plumbline::engine {

ResultSet OpenRows::remaining() const {
  ResultSet set = query.present(fetched);
  if (position == 0) return set;
  std::size_t passed = std::min(static_cast<std::size_t>(position), set.rows.size());
  set.rows.erase(set.rows.begin(), set.rows.begin() + static_cast<std::ptrdiff_t>(passed));
  for (std::size_t& tied : set.ties) {
    const std::size_t gone = std::min(tied, passed);
    if (gone > 0 && gone < tied) set.marks |= restsOnRowOrder;
    tied -= gone;
    passed -= gone;
  }
  std::erase(set.ties, 0);
  return set;
}

}  // namespace plumbline::engine
