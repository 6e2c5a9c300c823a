// Runs a load step on any engine, through SQL alone.
#pragma once

#include "cases/load.hpp"
#include "cases/session_settings.hpp"
#include "targets/target.hpp"

namespace plumbline::harness {

/// The table gets one INSERT whatever the file's size, and so all the rows or none. The reply is that
/// INSERT's; an error's message also gives the line and the column where the engine lets them be found.
Reply runLoad(Target& target, const Load& load, CommitMode commit);

}  // namespace plumbline::harness
