#pragma once

#include "core/debug/history/moment.h"
#include "core/run/questions.h"

#include <framewalk/result.h>

// From what a user types or picks to one value of an object.

namespace fw {

/// Fails if that is no name, or the name of none or of several. A script's field that is nil passes, since it may have
/// been set before: check the answer with `tellsOfAValue`.
[[nodiscard]] Result<ValueAddress> valueCalled(const std::string& wanted, const Moment& moment, Serial object);
/// The same for a module, among the `LineState::modules`. The name may leave out `exports`, `locals` or `globals`.
[[nodiscard]] Result<ValueAddress> moduleValueCalled(const std::string& wanted, const Field& module);

/// False if the value is nil and always was.
[[nodiscard]] bool tellsOfAValue(const std::optional<ValueWrites>& writes);
/// `Door has no value "sped" in frame 3`, with a guess at what was meant.
[[nodiscard]] std::string noValueText(const std::string& wanted, const Moment& moment, Serial object);

/// What lies one step inside a table, a list or a vector, each under that step.
[[nodiscard]] Fields partsOf(const Value& value);
/// Names that `valueCalled` takes, for all of the object's values and what is inside them, the outer ones first.
[[nodiscard]] std::vector<std::string> valueCompletions(const Moment& moment, Serial object, std::size_t most);

} // namespace fw
