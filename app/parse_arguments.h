#pragma once

#include "app/command.h"

namespace fw {

/// Checks the words after a command's name against its declaration. With `--help` among them, only that is set.
[[nodiscard]] Result<Arguments> parseArguments(const Command& command, const std::vector<std::string>& words);

} // namespace fw
