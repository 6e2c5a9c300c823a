// The choices that a definition keeps just as they were written, shared by the syntax tree and the catalog.
#pragma once

namespace plumbline::engine {

enum class ChangeKind { Insert, Update, Delete };
enum class CheckOption { None, Local, Cascaded };
enum class ParameterMode { In, Out, InOut };
enum class ReferentialAction { NoAction, Restrict, Cascade, SetNull, SetDefault };
enum class RoutineKind { Procedure, ScalarFunction, TableFunction };
enum class TriggerTime { Before, After, InsteadOf };

}  // namespace plumbline::engine
