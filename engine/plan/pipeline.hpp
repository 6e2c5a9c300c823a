// The nodes that lead from a relation down to the scan that drives it, each passing rows along in order.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "plan/key_tests.hpp"

namespace plumbline::engine::plan {

class Pipeline {
 public:
  /// None if there is no such scan, or if a hazard depends on which of its rows are read.
  static std::optional<Pipeline> from(bound::Relation& top);
  /// The same, but a UNION ALL gives one for each branch that has one.
  static std::vector<Pipeline> allFrom(bound::Relation& top);

  bound::Scan& scan() const { return *scan_; }

  /// The highest node of a kind, or null.
  template <class Node>
  Node* find() const {
    const auto found = std::ranges::find_if(steps_, [](const Step& step) { return step.node->as<Node>(); });
    return found == steps_.end() ? nullptr : found->node->template as<Node>();
  }

  /// The scanned column that a value at the top always equals.
  std::optional<std::size_t> columnOf(const bound::Expr& value) const;

  /// What the Filter right above the scan requires: first of every row, and then in full.
  std::pair<KeyTests, Alternatives> tests() const;

  std::vector<bound::Expr> takeGuards() { return std::move(guards_); }

 private:
  struct Step {
    bound::Relation* node;
    /// The input that the rows come from.
    std::size_t input = 0;
  };

  bound::Relation* descend(bound::Relation& top);
  bool endAt(bound::Relation& bottom);
  void addBranches(bound::Relation& top, std::vector<Pipeline>& found) &&;
  bool findGuards(const bound::Relation& relation, const bound::Slots& row, std::size_t firstInput);

  std::vector<Step> steps_;
  bound::Scan* scan_ = nullptr;
  bound::Slots row_;
  std::vector<bound::Expr> guards_;
};

/// The value that a node gives a slot as a computed column or a group's key, or null.
const bound::Expr* sourceOf(const bound::Relation& node, bound::Slot slot);
/// Where a branch has one of a set operation's columns.
std::optional<bound::Slot> slotInBranch(const bound::SetOperation& operation, std::size_t branch,
                                        bound::Slot slot);

}  // namespace plumbline::engine::plan
