#pragma once

#include "core/script/tokens.h"

#include <string>

namespace fw::lua {

struct KeyProblem {
    std::size_t token;
    std::string message;
};

/// The names that no key has, among the literals given to `isKeyHeld` or compared with a key callback's argument.
[[nodiscard]] std::vector<KeyProblem> findUnknownKeys(const Tokens& tokens);

} // namespace fw::lua
