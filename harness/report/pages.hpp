// The Markdown pages.
#pragma once

#include <string>

#include "report/survey.hpp"
#include "run/changes.hpp"

namespace plumbline::harness {

std::string summaryPage(const Survey& survey);
std::string conformancePage(const Survey& survey);

/// Within the reports folder.
std::string findingPath(const Finding& finding);
std::string findingPage(const Survey& survey, const CaseFile& file);

/// For a pull request.
std::string changesPage(const RunRecord& before, const RunRecord& after, const RunChanges& changes);

/// docs/functions.md
std::string functionsPage();

}  // namespace plumbline::harness
