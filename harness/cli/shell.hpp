// The interactive shell of `plumbline sql`.
#pragma once

#include "cli/script_runner.hpp"

namespace plumbline::harness {

/// Until end of input or `quit`. Ctrl-C cancels the statement that is running or being typed.
void runShell(ScriptOptions options);

}  // namespace plumbline::harness
