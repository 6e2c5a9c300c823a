// A subselect. Its clauses are bound first, since any of them may add an aggregate or a window, and
// then stacked in the order in which they apply.
#include <algorithm>

#include "base/scoped_change.hpp"
#include "bind/expressions.hpp"
#include "bind/queries.hpp"
#include "bind/sort_sequence.hpp"
#include "bind/walk.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

/// A comparison gives a marker its type, except where it is itself an item of the select list.
void refuseComparedMarker(const ast::Expr& item) {
  const auto* comparison = item.as<ast::Comparison>();
  if (comparison != nullptr && (comparison->left->as<ast::Marker>() || comparison->right->as<ast::Marker>()))
    fail(conditions::untypedMarker, "in a selected predicate; give it one with CAST");
}

class SelectBinder {
 public:
  SelectBinder(Binder& binder, Scope* outer, const ast::Select& select, const ast::Paging& paging,
               const QueryUse& use)
      : binder_(binder), select_(select), paging_(paging), use_(use), scope_{outer} {}

  Query bind() && {
    Relation& rows = query_.relation;
    rows = enterScope(binder_, scope_, bindFrom(binder_, scope_.outer, select_.from, use_));
    if (select_.hierarchy) {
      rows = startHierarchy(binder_, scope_, select_, std::move(rows));
    } else if (select_.where) {
      rows.wrap(Filter{listOf(bindCondition(binder_, scope_, *select_.where)), use_.checked});
    }
    Aggregate groups = bindGroupBy(binder_, scope_, select_.groupBy);
    scope_.allowed.aggregates = true;
    if (select_.having) having_.push_back(bindCondition(binder_, scope_, *select_.having));
    scope_.allowed.windows = true;
    bindItems();
    bindOrder();
    scope_.allowed = {};
    if (select_.hierarchy) finishHierarchy(binder_, scope_, paging_, rows);

    const bool grouped =
        !select_.groupBy.empty() || select_.having || !scope_.aggregates.empty() || !scope_.groupings.empty();
    if (grouped && !draws_.empty()) fail(conditions::misplacedSequence, "in a query with groups");
    if (!grouped) noteBaseTable();
    if (grouped) group(std::move(groups));
    for (Window& window : scope_.windows) rows.wrap(std::move(window));
    project();
    return std::move(query_);
  }

 private:
  void addItem(std::string_view name, Expr value, const TableColumn* origin) {
    query_.columns.push_back(
        {std::string(name), value.type, binder_.newSlot(binder_.isNullable(value)), origin});
    items_.push_back(std::move(value));
  }

  void addStar(const ast::Name& qualifier) {
    const auto& columns =
        qualifier.name.empty() ? scope_.names.columns : designatedTable(scope_, qualifier).columns;
    const auto viewAge = binder_.environment.viewCreatedAt;
    for (const ScopeColumn& shown : columns) {
      if (shown.hidden || (viewAge && shown.origin != nullptr && shown.origin->createdAt > *viewAge))
        continue;
      if (shown.joined) joinedInStar_.push_back(items_.size());
      addItem(shown.name, shown.reference(), shown.origin);
    }
  }

  /// A table that generates nothing gives the null that IDENTITY_VAL_LOCAL would.
  void addGeneratedColumns() {
    for (const ScopeColumn& shown : scope_.names.columns) {
      if (shown.origin != nullptr && shown.origin->source >= ColumnSource::Identity)
        addItem(shown.name, shown.reference(), shown.origin);
    }
    if (items_.empty()) addItem({}, nullOf(DataType::decimal(31, 0)), nullptr);
  }

  void bindItems() {
    const bool mayDraw = use_.outermost && !select_.distinct && !paging_.offset;
    const ScopedChange draws(binder_.draws, {mayDraw ? &draws_ : nullptr, !paging_.orderBy.empty()});
    std::vector<std::pair<const ast::Expr*, std::size_t>> computed;
    items_.reserve(select_.items.size());
    query_.columns.reserve(select_.items.size());
    for (const ast::SelectItem& item : select_.items) {
      if (item.star) {
        blaming(item.value.offset, [&] { item.generatedOnly ? addGeneratedColumns() : addStar(*item.star); });
        continue;
      }
      const auto* reference = item.value.as<ast::ColumnRef>();
      const ScopeColumn* source =
          reference != nullptr
              ? blaming(item.value.offset, [&] { return scope_.names.findColumn(*reference); })
              : nullptr;
      if (source != nullptr) {
        addItem(item.alias.empty() ? reference->name : item.alias, source->reference(), source->origin);
      } else if (auto key = findRepeated(scope_, item.value)) {
        addItem(item.alias, std::move(*key), nullptr);
      } else {
        blaming(item.value.offset, [&] { refuseComparedMarker(item.value); });
        if (select_.distinct) computed.emplace_back(&item.value, items_.size());
        addItem(item.alias, bindExpr(binder_, scope_, item.value), nullptr);
      }
    }
    for (const auto& [written, i] : computed)
      noteRepeatable(scope_, *written, items_[i], query_.columns[i].slot);
    if (items_.size() > maxColumns) fail(conditions::tooManyColumns, "more than {}", maxColumns);
  }

  /// A key that is in the select list becomes a reference to that result column.
  void bindOrder() {
    if (paging_.siblings && !select_.hierarchy) fail(conditions::misplacedHierarchyTerm, "ORDER SIBLINGS BY");
    if (paging_.orderBy.empty() || paging_.siblings) return;
    std::vector<OutputColumn> named = query_.columns;
    scope_.aliases.reserve(named.size());
    order_.reserve(paging_.orderBy.size());
    for (std::size_t i = 0; i < named.size(); ++i) {
      scope_.aliases.push_back({query_.columns[i].name, {}, named[i].type, named[i].slot});
      if (const auto* reference = items_[i].as<ColumnRef>()) named[i].slot = reference->slot;
    }
    for (const ast::SortKey& key : paging_.orderBy) {
      const auto position = namedResultColumn(key, named);
      if (auto repeated = findRepeated(scope_, *key.value)) {
        order_.push_back({std::move(*repeated), key.descending, key.descending});
        continue;
      }
      if (!position) {
        std::ranges::move(bindSortKeys(binder_, scope_, {key}), std::back_inserter(order_));
        continue;
      }
      if (key.value->as<ast::ColumnRef>() && std::ranges::count(joinedInStar_, *position) > 0)
        fail(conditions::ambiguousColumn, "{}", named[*position].name);
      order_.push_back({resultColumn(*position), key.descending, key.descending});
    }
    for (SortKey& key : order_) {
      const auto item =
          std::ranges::find_if(items_, [&](const Expr& other) { return same(key.value, other); });
      if (item != items_.end()) key.value = resultColumn(item - items_.begin());
    }
  }

  Expr resultColumn(std::size_t position) const {
    return column(query_.columns[position].slot, query_.columns[position].type);
  }

  void noteBaseTable() {
    if (scope_.names.tables.size() != 1 || select_.distinct || select_.hierarchy || !scope_.windows.empty())
      return;
    if (use_.changed && (paging_.fetch || paging_.offset)) return;
    query_.baseTable = scope_.names.tables.front().stored;
    query_.baseRowId = scope_.names.tables.front().rowId;
  }

  void group(Aggregate groups) {
    const auto overGroups = [&](Expr& expr) { regroup(binder_, scope_, groups, expr); };
    std::ranges::for_each(having_, overGroups);
    std::ranges::for_each(items_, overGroups);
    for (SortKey& key : order_) overGroups(key.value);
    for (Window& window : scope_.windows) {
      Relation holder(std::move(window));
      forEachExpr(holder, overGroups);
      window = std::move(*holder.as<Window>());
    }
    for (std::size_t i = 0; i < items_.size(); ++i) {
      if (binder_.isNullable(items_[i])) binder_.setNullable(query_.columns[i].slot);
    }
    groups.calls = std::move(scope_.aggregates);
    groupRows(binder_, query_.relation, std::move(groups));
    query_.relation.filter(std::move(having_));
  }

  /// Such an item needs no slot of its own.
  bool isOwnColumn(const Expr& item) const {
    return item.as<ColumnRef>() != nullptr && binder_.owns(scope_, item.as<ColumnRef>()->slot);
  }

  /// Computes before the sort only what the sort needs, so that rows which are never fetched cost
  /// nothing, raise nothing and draw nothing.
  void project() {
    Slots sortedBy;
    for (SortKey& key : order_) {
      const auto* whole = key.value.as<ColumnRef>();
      const auto output = whole != nullptr
                              ? std::ranges::find(query_.columns, whole->slot, &OutputColumn::slot)
                              : query_.columns.end();
      if (output != query_.columns.end()) {
        if (const Expr& item = items_[output - query_.columns.begin()]; isOwnColumn(item)) key.value = item;
      } else if (select_.distinct) {
        fail(conditions::badSortExpression, "with DISTINCT it must be in the select list");
      }
      forEachSlotRead(key.value, [&](Slot slot) { sortedBy.push_back(slot); });
    }
    std::vector<Assignment> early;
    std::vector<Assignment> late = std::move(draws_);
    const std::size_t draws = late.size();
    for (std::size_t i = 0; i < items_.size(); ++i) {
      OutputColumn& output = query_.columns[i];
      const bool sorted = std::ranges::count(sortedBy, output.slot) > 0;
      if (!sorted && isOwnColumn(items_[i])) {
        output.slot = items_[i].as<ColumnRef>()->slot;
        continue;
      }
      const auto isLate = [&](Slot read) { return std::ranges::count(late, read, &Assignment::slot) > 0; };
      if (sorted && draws > 0 && std::ranges::any_of(freeSlots(items_[i]), isLate))
        fail(conditions::misplacedSequence, "in ORDER BY");
      (sorted || select_.distinct ? early : late).push_back({output.slot, std::move(items_[i])});
    }
    Relation& rows = query_.relation;
    rows.compute(std::move(early));
    if (select_.distinct) keepDistinctRows(binder_, query_);
    query_.order = paging_.siblings || paging_.inputSequence ? keepArrivalOrder(binder_, rows)
                                                             : sortRows(binder_, rows, std::move(order_));
    limitRows(binder_, rows, paging_, query_.order);
    rows.compute(std::move(late));
  }

  Binder& binder_;
  const ast::Select& select_;
  const ast::Paging& paging_;
  const QueryUse& use_;
  Scope scope_;
  Query query_;
  /// Pairs with the query's columns.
  std::vector<Expr> items_;
  std::vector<std::size_t> joinedInStar_;
  std::vector<Assignment> draws_;
  std::vector<Expr> having_;
  std::vector<SortKey> order_;
};

}  // namespace

Query bindSelect(Binder& binder, Scope* outer, const ast::Select& select, const ast::Paging& paging,
                 const QueryUse& use) {
  return SelectBinder(binder, outer, select, paging, use).bind();
}

}  // namespace plumbline::engine
