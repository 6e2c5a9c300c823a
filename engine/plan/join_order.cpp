#include "plan/join_order.hpp"

#include <algorithm>

#include "bind/walk.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

constexpr double unknownRows = 100;
/// An input goes first only if it is this many times larger than one written before it.
constexpr double clearlyLarger = 4;

double estimateRows(const Relation& relation) {
  if (const auto* scan = relation.as<Scan>()) return std::max<double>(1, scan->table->data->liveRows());
  if (const auto* values = relation.as<Values>()) return static_cast<double>(values->rows.size());
  const auto* aggregate = relation.as<Aggregate>();
  if (relation.as<OneRow>() || (aggregate != nullptr && aggregate->keys.empty())) return 1;
  if (relation.inputs.empty() || relation.as<Recursion>()) return unknownRows;
  double rows = 1;
  for (const Relation& input : relation.inputs) rows = std::max(rows, estimateRows(input));
  return rows;
}

bool isUniqueColumn(const Relation& relation, const Expr& expr) {
  const auto* scan = relation.as<Scan>();
  const auto position = scan != nullptr ? scannedColumn(*scan, expr) : std::nullopt;
  return position && std::ranges::any_of(scan->table->keys, [&](const UniqueKey& key) {
           return key.columns.size() == 1 && key.columns.front() == *position;
         });
}

struct Input {
  Slots slots;
  /// The other inputs that it reads, being lateral.
  std::vector<std::size_t> after;
  double rows = 1;
  /// Expected rows for each row of the inputs placed so far.
  double fanOut = 1;
  /// Whether it can be found by a key that is known already.
  bool keyed = false;
  bool placed = false;
};

class JoinOrder {
 public:
  JoinOrder(std::vector<Relation> relations, Conjuncts conjuncts)
      : relations_(std::move(relations)), conjuncts_(std::move(conjuncts)), inputs_(relations_.size()) {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      inputs_[i].slots = rowSlots(relations_[i]);
      inputs_[i].rows = inputs_[i].fanOut = estimateRows(relations_[i]);
      inputs_[i].after = inputsHolding(freeSlots(relations_[i]));
    }
    waitingFor_.reserve(conjuncts_.size());
    for (const Conjunct& conjunct : conjuncts_) waitingFor_.push_back(inputsHolding(conjunct.reads));
    for (std::size_t c = 0; c < conjuncts_.size(); ++c) weigh(c);
  }

  std::vector<JoinStep> steps() && {
    std::vector<JoinStep> result;
    while (result.size() < inputs_.size()) {
      const std::size_t next = result.empty() ? chooseFirst() : chooseCheapest(false);
      Conjuncts conjuncts = place(next, result.size() + 1 == inputs_.size());
      result.push_back({std::move(relations_[next]), std::move(conjuncts)});
    }
    return result;
  }

 private:
  std::vector<std::size_t> inputsHolding(const Slots& slots) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < inputs_.size() && !slots.empty(); ++i) {
      if (overlap(slots, inputs_[i].slots)) found.push_back(i);
    }
    return found;
  }

  /// Once a conjunct waits for just one input, it narrows that input.
  void weigh(std::size_t c) {
    if (waitingFor_[c].size() != 1) return;
    const std::size_t i = waitingFor_[c].front();
    Input& input = inputs_[i];
    const auto equality = asKeyEquality(conjuncts_[c], input.slots);
    if (!equality) {
      input.fanOut /= 3;
    } else if (isUniqueColumn(relations_[i], *equality->stored)) {
      input.fanOut /= input.rows;
      input.keyed = true;
    } else if (equality->probe->as<Constant>()) {
      input.fanOut /= 10;
    } else {
      input.fanOut /= std::max(10.0, input.rows / 4);
      input.keyed = true;
    }
  }

  bool isReady(const Input& input) const {
    return !input.placed &&
           std::ranges::all_of(input.after, [&](std::size_t i) { return inputs_[i].placed; });
  }

  /// The number of inputs if there is none to choose.
  std::size_t chooseCheapest(bool onlyKeyed) const {
    std::size_t best = inputs_.size();
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (!isReady(inputs_[i]) || (onlyKeyed && !inputs_[i].keyed)) continue;
      if (best == inputs_.size() || inputs_[i].fanOut < inputs_[best].fanOut) best = i;
    }
    return best;
  }

  /// A keyed input touches few rows. Failing that, the largest is streamed and the others are hashed.
  std::size_t chooseFirst() const {
    std::size_t best = chooseCheapest(true);
    if (best < inputs_.size()) return best;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (!isReady(inputs_[i])) continue;
      if (best == inputs_.size() || inputs_[i].rows > inputs_[best].rows * clearlyLarger) best = i;
    }
    return best;
  }

  Conjuncts place(std::size_t i, bool last) {
    inputs_[i].placed = true;
    Conjuncts ready;
    taken_.resize(conjuncts_.size());
    for (std::size_t c = 0; c < conjuncts_.size(); ++c) {
      if (taken_[c]) continue;
      if (std::erase(waitingFor_[c], i) > 0) weigh(c);
      if (!waitingFor_[c].empty() || (conjuncts_[c].isVolatile && !last)) continue;
      taken_[c] = true;
      ready.push_back(std::move(conjuncts_[c]));
    }
    return ready;
  }

  std::vector<Relation> relations_;
  Conjuncts conjuncts_;
  std::vector<Input> inputs_;
  /// For each conjunct, the inputs that it reads and that are not placed yet.
  std::vector<std::vector<std::size_t>> waitingFor_;
  std::vector<bool> taken_;
};

}  // namespace

std::vector<JoinStep> orderJoins(std::vector<Relation> inputs, Conjuncts conjuncts) {
  return JoinOrder(std::move(inputs), std::move(conjuncts)).steps();
}

}  // namespace plumbline::engine::plan
