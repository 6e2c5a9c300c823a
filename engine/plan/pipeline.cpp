#include "plan/pipeline.hpp"

#include "bind/walk.hpp"
#include "plan/hazards.hpp"
#include "plan/pushdown.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

bool keepsOrder(const Relation& relation) {
  if (const auto* groups = relation.as<Aggregate>()) return groups->mayStopEarly;
  return relation.as<Filter>() || relation.as<Compute>() || relation.as<Join>() || relation.as<Distinct>();
}

}  // namespace

std::optional<Pipeline> Pipeline::from(Relation& top) {
  Pipeline pipeline;
  Relation* bottom = pipeline.descend(top);
  if (bottom == nullptr || !pipeline.endAt(*bottom)) return std::nullopt;
  return pipeline;
}

std::vector<Pipeline> Pipeline::allFrom(Relation& top) {
  std::vector<Pipeline> found;
  Pipeline().addBranches(top, found);
  return found;
}

void Pipeline::addBranches(Relation& top, std::vector<Pipeline>& found) && {
  Relation* bottom = descend(top);
  if (bottom == nullptr) return;
  if (endAt(*bottom)) return found.push_back(std::move(*this));
  for (std::size_t i = 0; isUnionAll(*bottom) && i < bottom->inputs.size(); ++i) {
    Pipeline branch = *this;
    branch.steps_.push_back({bottom, i});
    std::move(branch).addBranches(bottom->inputs[i], found);
  }
}

/// Takes in the nodes that keep order, and returns the one below them. Null if they have a hazard.
Relation* Pipeline::descend(Relation& top) {
  const std::size_t first = steps_.size();
  Relation* at = &top;
  for (; keepsOrder(*at); at = &at->inputs.front()) steps_.push_back({at});
  if (at->as<Scan>() ? isSingleRow(*at) : !isUnionAll(*at)) return nullptr;
  Slots row = rowSlots(top);
  for (const Step& step : std::span(steps_).subspan(first)) {
    if (step.node->as<Aggregate>()) {
      row = rowSlots(step.node->inputs.front());
    } else if (!findGuards(*step.node, row, 1)) {
      return nullptr;
    }
  }
  return at;
}

bool Pipeline::endAt(Relation& bottom) {
  scan_ = bottom.as<Scan>();
  if (scan_ == nullptr || scan_->onlyRow) return false;
  row_ = rowSlots(bottom);
  return true;
}

/// Covers the node and its inputs from `firstInput` on. False if a hazard depends on the row.
bool Pipeline::findGuards(const Relation& relation, const Slots& row, std::size_t firstInput) {
  if (relation.as<Aggregate>() || (!keepsOrder(relation) && !relation.as<Scan>()))
    return !hasHazard(relation);
  bool safe = true;
  forEachExpr(relation, [&](const Expr& expr) { safe = safe && !hasRowHazard(expr, row, &guards_); });
  return safe && std::ranges::all_of(std::span(relation.inputs).subspan(firstInput),
                                     [&](const Relation& input) { return findGuards(input, row, 0); });
}

std::optional<std::size_t> Pipeline::columnOf(const Expr& value) const {
  const auto* reference = unconverted(value).as<ColumnRef>();
  if (reference == nullptr) return searchedColumn(*scan_, value);
  Slot slot = reference->slot;
  for (const auto& [node, input] : steps_) {
    if (const Expr* source = sourceOf(*node, slot)) {
      reference = unconverted(*source).as<ColumnRef>();
      if (reference == nullptr) return searchedColumn(*scan_, *source);
      slot = reference->slot;
    } else if (const auto* operation = node->as<SetOperation>()) {
      slot = slotInBranch(*operation, input, slot).value_or(slot);
    }
  }
  return scannedColumn(*scan_, column(slot, value.type));
}

std::pair<KeyTests, Alternatives> Pipeline::tests() const {
  Alternatives plain(1);
  Alternatives rest(1);
  if (const auto* filter = steps_.empty() ? nullptr : steps_.back().node->as<Filter>()) {
    for (const Expr& condition : filter->conditions) {
      Alternatives found = keyTestsOf(condition, *scan_, row_);
      Alternatives& kept = found.size() == 1 ? plain : rest;
      kept = both(std::move(kept), std::move(found));
    }
  }
  return {plain.front(), both(plain, std::move(rest))};
}

const Expr* sourceOf(const Relation& node, Slot slot) {
  const auto* compute = node.as<Compute>();
  const auto* groups = node.as<Aggregate>();
  if (compute == nullptr && groups == nullptr) return nullptr;
  const std::vector<Assignment>& assignments = compute != nullptr ? compute->assignments : groups->keys;
  const auto found = std::ranges::find(assignments, slot, &Assignment::slot);
  return found == assignments.end() ? nullptr : &found->value;
}

std::optional<Slot> slotInBranch(const SetOperation& operation, std::size_t branch, Slot slot) {
  const auto found = std::ranges::find(operation.columns, slot);
  if (found == operation.columns.end()) return std::nullopt;
  return operation.inputColumns[branch][found - operation.columns.begin()];
}

}  // namespace plumbline::engine::plan
