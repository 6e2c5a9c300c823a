#include "catalog/system_views.hpp"

#include <algorithm>
#include <array>

#include "catalog/view_builder.hpp"

namespace plumbline::engine {
namespace {

void listDummyRow(ViewBuilder& view) {
  for (int row = 0; row < 2; ++row) {  // the heading, then the one row
    view.word("IBMREQD", 1, "Y");
    view.endRow();
  }
}

struct SystemView {
  std::string_view schema;
  std::string_view name;
  void (*list)(ViewBuilder&);
};

constexpr auto systemViews = std::to_array<SystemView>({
    {"SYSIBM", "SYSDUMMY1", listDummyRow},
    {"QSYS2", "SYSCHKCST", listChecks},
    {"QSYS2", "SYSCOLUMNS", listColumns},
    {"QSYS2", "SYSCOLUMNS2", listColumns},
    {"QSYS2", "SYSCST", listConstraints},
    {"QSYS2", "SYSCSTCOL", listConstraintColumns},
    {"QSYS2", "SYSCSTDEP", listConstraintTables},
    {"QSYS2", "SYSFUNCS", listFunctions},
    {"QSYS2", "SYSINDEXES", listIndexes},
    {"QSYS2", "SYSKEYCST", listKeyColumns},
    {"QSYS2", "SYSKEYS", listIndexKeys},
    {"QSYS2", "SYSPARMS", listParameters},
    {"QSYS2", "SYSPROCS", listProcedures},
    {"QSYS2", "SYSREFCST", listForeignKeys},
    {"QSYS2", "SYSROUTINES", listRoutines},
    {"QSYS2", "SYSSCHEMAS", listSchemas},
    {"QSYS2", "SYSSEQUENCES", listSequences},
    {"QSYS2", "SYSTABLES", listTables},
    {"QSYS2", "SYSTRIGDEP", listTriggerDependencies},
    {"QSYS2", "SYSTRIGGERS", listTriggers},
    {"QSYS2", "SYSTRIGUPD", listTriggerColumns},
    {"QSYS2", "SYSTYPES", listTypes},
    {"QSYS2", "SYSVARIABLES", listVariables},
    {"QSYS2", "SYSVIEWDEP", listViewDependencies},
    {"QSYS2", "SYSVIEWS", listViews},
});

}  // namespace

Definition<Table> systemTable(const Catalog& catalog, const QualifiedName& name) {
  for (const SystemView& known : systemViews) {
    if (known.name != name.name || known.schema != name.schema) continue;
    ViewBuilder view(catalog, name);
    known.list(view);
    return view.finish();
  }
  return nullptr;
}

bool looksLikeSystemView(const QualifiedName& name) {
  return (name.schema == "QSYS2" || name.schema == "SYSIBM") &&
         (name.name.starts_with("SYS") || name.name.starts_with("SQL") || name.name.ends_with("_INFO") ||
          name.name.ends_with("_PRIVILEGES"));
}

bool isSystemSchema(std::string_view schema) {
  constexpr std::array<std::string_view, 6> schemas{"QSYS",      "QSYS2",   "SYSIBM",
                                                    "SYSIBMADM", "SYSPROC", "SYSTOOLS"};
  return std::ranges::count(schemas, schema) > 0;
}

}  // namespace plumbline::engine
