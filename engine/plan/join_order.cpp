#include "plan/join_order.hpp"

#include <algorithm>
#include <utility>

#include "bind/walk.hpp"
#include "plan/access_paths.hpp"
#include "plan/estimates.hpp"
#include "plan/hazards.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

using Positions = std::vector<std::size_t>;

/// Which inputs each conjunct connects, and what it does to each.
class JoinGraph {
 public:
  JoinGraph(const std::vector<Relation>& relations, const Conjuncts& conjuncts)
      : inputs(relations.begin(), relations.end()), conjunctsOn(relations.size()), conjuncts_(conjuncts) {
    for (const Relation& relation : relations) lateralTo.push_back(inputsHolding(freeSlots(relation)));
    for (std::size_t c = 0; c < conjuncts.size(); ++c) {
      readBy.push_back(inputsHolding(conjuncts[c].reads));
      narrowings_.emplace_back(readBy.back().size());
      for (const std::size_t i : readBy.back()) conjunctsOn[i].push_back(c);
    }
  }

  /// `side` is a position in `readBy[c]`.
  const Narrowing& narrowing(std::size_t c, std::size_t side) {
    std::optional<Narrowing>& known = narrowings_[c][side];
    if (!known) known = estimateNarrowing(conjuncts_[c], inputs[readBy[c][side]], inputs);
    return *known;
  }

  /// The first step of the order at which a conjunct can be tested.
  std::size_t stepOf(std::size_t c, const Positions& order) const {
    std::size_t step = conjuncts_[c].isVolatile ? order.size() - 1 : 0;
    for (const std::size_t i : readBy[c])
      step = std::max<std::size_t>(step, std::ranges::find(order, i) - order.begin());
    return step;
  }

  std::vector<JoinInput> inputs;
  /// For each input, the others that it reads.
  std::vector<Positions> lateralTo;
  std::vector<Positions> conjunctsOn;
  /// For each conjunct, the inputs that it reads.
  std::vector<Positions> readBy;

 private:
  Positions inputsHolding(const Slots& slots) const {
    Positions found;
    for (std::size_t i = 0; i < inputs.size() && !slots.empty(); ++i) {
      if (overlap(slots, inputs[i].slots)) found.push_back(i);
    }
    return found;
  }

  const Conjuncts& conjuncts_;
  std::vector<std::vector<std::optional<Narrowing>>> narrowings_;
};

/// Greedy: after the first input, always the one expected to multiply the rows least.
class GreedyOrder {
 public:
  explicit GreedyOrder(JoinGraph& graph) : graph_(&graph) {
    for (const JoinInput& input : graph.inputs) states_.push_back({input.rows, input.rows, input.rows});
    for (std::size_t c = 0; c < graph.readBy.size(); ++c) weigh(c);
  }

  bool isReady(std::size_t i) const {
    return !states_[i].placed && std::ranges::all_of(graph_->lateralTo[i], [&](std::size_t other) {
      return states_[other].placed;
    });
  }

  /// An input that a key finds touches few rows.
  std::optional<std::size_t> bestKeyed() const { return leastFanOut(true); }

  /// Failing a key, the largest input is streamed and the others are hashed.
  std::size_t largest() const {
    constexpr double clearlyLarger = 4;
    std::size_t best = states_.size();
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (isReady(i) && (best == states_.size() || rowsOf(i) > rowsOf(best) * clearlyLarger)) best = i;
    }
    return best;
  }

  /// The share of an input's rows that pass the conjuncts that read it alone.
  double ownShare(std::size_t i) const { return states_[i].own / rowsOf(i); }

  GreedyOrder startingWith(std::size_t first) const {
    GreedyOrder finished = *this;
    for (std::optional next = first; next; next = finished.leastFanOut(false)) finished.place(*next);
    return finished;
  }

  Positions order;
  /// In rows read.
  double cost = 0;

 private:
  struct State {
    /// For each row of the inputs placed so far: how many of its rows pass, and how many are read to find
    /// them.
    double fanOut;
    double read;
    /// How many pass the conjuncts that read it alone.
    double own;
    bool keyed = false;
    bool searchedByJoin = false;
    bool declared = false;
    bool placed = false;
    std::optional<Narrowing::Bound> openBound;
    /// The input that it was last joined to by equal keys, and the share that those left.
    std::optional<std::size_t> keyPartner;
    double keyShare = 1;
  };

  double rowsOf(std::size_t i) const { return graph_->inputs[i].rows; }

  /// Once a conjunct waits for just one input, it narrows that input.
  void weigh(std::size_t c) {
    const Positions& sides = graph_->readBy[c];
    const auto waits = [&](std::size_t i) { return !states_[i].placed; };
    if (std::ranges::count_if(sides, waits) != 1) return;
    const auto side = std::ranges::find_if(sides, waits);
    State& state = states_[*side];
    Narrowing narrowing = graph_->narrowing(c, side - sides.begin());
    const auto& other = state.openBound;
    if (narrowing.bound && other && other->column == narrowing.bound->column &&
        other->isLow != narrowing.bound->isLow) {
      constexpr double rowsInBand = 10;
      constexpr double shareOfPeriod = 0.1;
      narrowing.share = sides.size() > 1 ? rowsInBand / rowsOf(*side) : shareOfPeriod;
      narrowing.isSearchable = sides.size() > 1 || narrowing.isDeclared;
    } else if (narrowing.bound) {
      state.openBound = narrowing.bound;
    }
    if (narrowing.isKey && sides.size() == 2 && rowsOf(*side) > fewRows) {
      // The columns of one join key are far from independent, so only the narrowest counts.
      const std::size_t partner = sides.front() == *side ? sides.back() : sides.front();
      if (std::exchange(state.keyPartner, partner) != partner) state.keyShare = 1;
      narrowing.share = std::min(1.0, narrowing.share / state.keyShare);
      state.keyShare *= narrowing.share;
    }
    state.fanOut *= narrowing.share;
    if (sides.size() == 1) state.own *= narrowing.share;
    state.keyed |= narrowing.isKey;
    if (!narrowing.isSearchable) return;
    state.read *= narrowing.share;
    state.searchedByJoin |= sides.size() > 1;
    state.declared |= narrowing.isDeclared;
  }

  std::optional<std::size_t> leastFanOut(bool onlyKeyed) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (!isReady(i) || (onlyKeyed && !states_[i].keyed)) continue;
      if (!best || states_[i].fanOut < states_[*best].fanOut) best = i;
    }
    return best;
  }

  void place(std::size_t i) {
    constexpr double costOfIndexing = 3;
    constexpr double costOutOfOrder = 2;
    State& state = states_[i];
    if (state.searchedByJoin) {
      cost += (state.declared ? 0 : costOfIndexing * rowsOf(i)) + rows_ * (1 + costOutOfOrder * state.read);
    } else {
      cost += state.read + (order.empty() ? 0 : rows_ * state.own);
    }
    rows_ *= state.fanOut;
    state.placed = true;
    order.push_back(i);
    for (const std::size_t c : graph_->conjunctsOn[i]) weigh(c);
  }

  JoinGraph* graph_;
  std::vector<State> states_;
  double rows_ = 1;
};

/// From `(A.X = 1 AND B.Y = 2) OR (A.X = 3 AND B.Y = 4)` follows `A.X = 1 OR A.X = 3`.
std::optional<Expr> consequenceFor(const Expr& disjunction, const Slots& slots) {
  std::vector<Expr> branches;
  for (const Expr& branch : disjunction.operands) {
    Conjuncts terms;
    addConjuncts(Expr(branch), terms);
    std::vector<Expr> own;
    for (Conjunct& term : terms) {
      if (!term.reads.empty() && within(term.reads, slots)) own.push_back(std::move(term.expr));
    }
    if (own.empty()) return std::nullopt;
    branches.push_back(conjunction(std::move(own)));
  }
  return logic(Logic::Or, std::move(branches));
}

void addConsequences(const std::vector<Relation>& inputs, Conjuncts& conjuncts) {
  // A consequence is tested early, and must not take rows away from a condition that could fail.
  if (std::ranges::any_of(conjuncts, [](const Conjunct& c) { return hasRowHazard(c.expr, c.reads); })) return;
  for (std::size_t c = 0, written = conjuncts.size(); c < written; ++c) {
    if (!conjuncts[c].expr.is(Logic::Or) || hasSubquery(conjuncts[c].expr)) continue;
    for (const Relation& input : inputs) {
      const Slots slots = rowSlots(input);
      if (within(conjuncts[c].reads, slots)) break;
      if (auto consequence = consequenceFor(conjuncts[c].expr, slots))
        conjuncts.emplace_back(std::move(*consequence));
    }
  }
}

/// Whether another order than the first guess is worth looking for.
bool isWorthWeighing(const std::vector<Relation>& inputs) {
  constexpr std::size_t mostInputs = 12;
  return inputs.size() <= mostInputs &&
         std::ranges::any_of(inputs, [](const Relation& input) { return estimateRows(input) > fewRows; });
}

/// The order decides which rows a condition meets, and so could change an error.
class OrderHazards {
 public:
  OrderHazards(const JoinGraph& graph, const Conjuncts& conjuncts) : graph_(graph) {
    Slots all;
    for (const JoinInput& input : graph.inputs) {
      any_ = any_ || hasHazard(*input.relation);
      all.insert(all.end(), input.slots.begin(), input.slots.end());
    }
    std::ranges::sort(all);
    for (const Conjunct& conjunct : conjuncts) {
      inConjunct_.push_back(hasRowHazard(conjunct.expr, all));
      any_ = any_ || inConjunct_.back();
    }
  }

  bool any() const { return any_; }

  /// Whether each conjunct with a hazard would still come after all that are written before it.
  bool areGuardedIn(const Positions& order) const {
    std::size_t latest = 0;
    for (std::size_t c = 0; c < inConjunct_.size(); ++c) {
      const std::size_t step = graph_.stepOf(c, order);
      if (inConjunct_[c] && step < latest) return false;
      latest = std::max(latest, step);
    }
    return true;
  }

 private:
  const JoinGraph& graph_;
  std::vector<bool> inConjunct_;
  bool any_ = false;
};

bool isIndexed(const Scan& scan, Slot slot) {
  return std::ranges::any_of(scan.declaredIndexes, [&](const ColumnList& index) {
    return std::ranges::any_of(index, [&](std::size_t column) { return scan.columns[column] == slot; });
  });
}

/// Tries each input as the first.
Positions improve(const JoinGraph& graph, const GreedyOrder& start, GreedyOrder best,
                  const OrderHazards& hazards, std::optional<Slot> sortedBy) {
  // The guesses are rough, so another order must promise much more.
  constexpr double clearlyCheaper = 2;
  constexpr double vastlyCheaper = 20;
  double toBeat = best.cost / (hazards.any() ? vastlyCheaper : clearlyCheaper);
  std::optional<GreedyOrder> sorted;
  for (std::size_t first = 0; first < graph.inputs.size(); ++first) {
    if (!start.isReady(first)) continue;
    GreedyOrder other = start.startingWith(first);
    const JoinInput& input = graph.inputs[first];
    if (sortedBy && !hazards.any() && input.relation->as<Scan>() &&
        std::ranges::binary_search(input.slots, *sortedBy))
      sorted = other;
    if (other.cost >= toBeat || !hazards.areGuardedIn(other.order)) continue;
    toBeat = other.cost;
    best = std::move(other);
  }
  // Reading in the wanted order stops early, if there is an index for it and rows soon pass.
  if (!sorted || start.ownShare(best.order.front()) <= narrowShare) return best.order;
  const Scan& scan = *graph.inputs[sorted->order.front()].relation->as<Scan>();
  return sorted->cost <= best.cost || isIndexed(scan, *sortedBy) ? sorted->order : best.order;
}

}  // namespace

std::vector<JoinStep> orderJoins(std::vector<Relation> inputs, Conjuncts conjuncts,
                                 std::optional<Slot> sortedBy) {
  const bool weighs = isWorthWeighing(inputs);
  if (weighs) addConsequences(inputs, conjuncts);
  JoinGraph graph(inputs, conjuncts);
  const GreedyOrder start(graph);
  const std::optional<std::size_t> keyed = start.bestKeyed();
  const GreedyOrder guess = start.startingWith(keyed.value_or(start.largest()));
  const Positions order =
      weighs ? improve(graph, start, guess, OrderHazards(graph, conjuncts), keyed ? std::nullopt : sortedBy)
             : guess.order;
  std::vector<JoinStep> steps;
  steps.reserve(inputs.size());
  for (const std::size_t i : order) steps.push_back({std::move(inputs[i])});
  for (std::size_t c = 0; c < conjuncts.size(); ++c)
    steps[graph.stepOf(c, order)].conjuncts.push_back(std::move(conjuncts[c]));
  return steps;
}

}  // namespace plumbline::engine::plan
